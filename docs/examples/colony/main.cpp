// Plays a minute of the colony game with 1,000 settlers, and prints what each tick took.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <numeric>

#include "colony.hpp"

namespace {

void play_and_report() {
  colony::Game game(512, 1000, 1);
  std::vector<double> times(size_t{60} * colony::kTicksPerSecond);
  for (double& time : times) {
    const auto began = std::chrono::steady_clock::now();
    game.tick();
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  }
  const colony::Tally& tally = game.state().tally;
  std::printf("%d trees chopped, %d logs hauled, %d huts built\n", tally.chopped, tally.hauled,
              tally.built);
  std::printf("%d edits, %d paths asked for, %d cut by an edit\n", tally.edits, tally.paths_asked,
              tally.paths_cut);
  std::ranges::sort(times);
  std::printf("A tick takes %.3f ms on average, and %.3f ms at the 99th percentile\n",
              std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size()),
              times[times.size() * 99 / 100]);
}

}  // namespace

int main() {
  try {
    play_and_report();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "colony: %s\n", error.what());
    return 1;
  }
}
