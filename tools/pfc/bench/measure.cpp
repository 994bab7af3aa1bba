#include "tools/pfc/bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "compiler/base/random.hpp"
#include "tools/pfc/shared/playback.hpp"

namespace pf::cli {
namespace {

using Clock = std::chrono::steady_clock;

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

pf_allocator counting_into(size_t& total) {
  return {[](void* sum, size_t bytes) {
            *static_cast<size_t*>(sum) += bytes;
            return std::malloc(bytes);
          },
          [](void*, void* memory, size_t) { std::free(memory); }, &total};
}

template <class Point>
class Bench {
 public:
  Bench(const Map& map, const compiler::Scenario& scenario, pf_query_options options)
      : map_(map),
        scenario_(scenario),
        options_(options),
        has_steps_(map.info().kind == PF_GRID && map.info().moves != PF_MOVES_ANY) {
    for (const auto& [start, goal] : scenario.trips)
      trips_.emplace_back(point_at<Point>(start), point_at<Point>(goal));
    result_.method = options.method;
  }

  Measurement run(std::optional<double> seconds) {
    warm_up(seconds);
    Path path;
    result_.distance_us = median_pass(
        [&](Point start, Point goal) { return query_.distance(start, goal, path.cost); });
    result_.path_us = median_pass(
        [&](Point start, Point goal) { return query_.path(start, goal, points_, path); });
    if (has_steps_)
      result_.steps_us = median_pass([&](Point start, Point goal) {
        return query_.path(start, goal, points_, path, PF_STEPS);
      });
    std::vector<double> singles;
    pass([&](Point start, Point goal) {
      const Clock::time_point began = Clock::now();
      (void)query_.path(start, goal, points_, path);
      singles.push_back(microseconds_since(began));
    });
    std::ranges::sort(singles);
    result_.p99_us = singles[singles.size() * 99 / 100];
    if (!commits_us_.empty()) result_.edit_us = median(commits_us_);
    return result_;
  }

  // A scenario's edits have all been played by now.
  double time_frames(std::span<const compiler::Trip> trips, std::optional<double> seconds) {
    const double affordable = seconds.value_or(INFINITY) * 1e6 / 4 / kFrameCount /
                              result_.steps_us.value_or(result_.path_us);
    const auto count = static_cast<size_t>(std::clamp<double>(affordable, 1, kFramePairs));
    const uint32_t flags = has_steps_ ? PF_STEPS : 0;
    std::vector<Point> starts(count);
    std::vector<Point> goals(count);
    std::vector<BatchPath> paths(count);
    std::vector<uint64_t> other_memory((64 << 20) / sizeof(uint64_t));
    std::vector<double> frames;
    points_.resize(count * points_.size());
    while (frames.size() < kFrameCount) {
      // Volatile, or the compiler would drop writes that nothing reads.
      for (size_t word = 0; word < other_memory.size(); word += 8)
        static_cast<volatile uint64_t&>(other_memory[word]) = word;
      for (size_t pair = 0; pair < count; ++pair) {
        const auto& [start, goal] = trips[(frames.size() * count + pair) % trips.size()];
        starts[pair] = point_at<Point>(start);
        goals[pair] = point_at<Point>(goal);
      }
      const Clock::time_point began = Clock::now();
      if (query_.paths(starts, goals, points_, paths, flags) == PF_SHORT_BUFFER) {
        points_.resize(2 * points_.size());
        continue;
      }
      frames.push_back(microseconds_since(began));
    }
    return median(frames) / static_cast<double>(count);
  }

 private:
  static constexpr size_t kLeastPasses = 3;
  static constexpr size_t kMostPasses = 41;
  static constexpr double kEnoughMicroseconds = 100'000;
  static constexpr size_t kLeastRows = 10;

  // Edits are played from the start in each pass, in a new world.
  void start_over() {
    if (playback_ && scenario_.edits.empty()) return;
    query_ = {};
    exact_ = {};
    options_.world = playback_.emplace(map_, scenario_).world().get();
    result_.query_bytes = 0;
    options_.allocator = counting_into(result_.query_bytes);
    require_ok(query_.create(map_, options_));
  }

  // Returns the time of the queries alone.
  template <class Ask>
  double pass(Ask ask) {
    start_over();
    double editing = 0;
    double commits = 0;
    const Clock::time_point began = Clock::now();
    for (size_t row = 0; row < trips_.size(); ++row) {
      if (playback_->has_edits_before(row)) {
        const Clock::time_point paused = Clock::now();
        playback_->apply_edits_before(row);
        editing += microseconds_since(paused);
        ++commits;
      }
      ask(trips_[row].first, trips_[row].second);
    }
    if (commits > 0) commits_us_.push_back(editing / commits);
    return microseconds_since(began) - editing;
  }

  void warm_up(std::optional<double> seconds) {
    start_over();
    require_ok(exact_.create(map_, {.world = options_.world, .agent = options_.agent}));
    const Clock::time_point began = Clock::now();
    double ratios = 0;
    size_t paths = 0;
    for (const auto& [start, goal] : trips_) {
      if (seconds && result_.rows >= kLeastRows &&
          microseconds_since(began) * (3 * kLeastPasses + 2) > *seconds * 1e6)
        break;
      playback_->apply_edits_before(result_.rows++);
      Path path;
      const Status status = query_.path(start, goal, points_, path, has_steps_ ? PF_STEPS : 0);
      if (status == PF_STALE_INDEX || status == PF_UNSUPPORTED_METHOD) ++result_.refused;
      if (points_.size() < 2 * path.count) points_.resize(2 * path.count);
      result_.expanded += static_cast<double>(query_.report().expanded);
      result_.generated += static_cast<double>(query_.report().generated);
      double best = 0;
      if (path.count == 0 || exact_.distance(start, goal, best) != PF_OK || best == 0) continue;
      ++paths;
      ratios += path.cost / best;
      result_.worst_cost_over_best = std::max(result_.worst_cost_over_best, path.cost / best);
    }
    trips_.resize(result_.rows);
    result_.expanded /= static_cast<double>(result_.rows);
    result_.generated /= static_cast<double>(result_.rows);
    if (paths > 0) result_.mean_cost_over_best = ratios / static_cast<double>(paths);
  }

  template <class Ask>
  double median_pass(Ask ask) {
    std::vector<double> passes;
    const Clock::time_point began = Clock::now();
    while (passes.size() < kLeastPasses ||
           (passes.size() < kMostPasses && microseconds_since(began) < kEnoughMicroseconds)) {
      passes.push_back(pass(ask));
    }
    return median(passes) / static_cast<double>(trips_.size());
  }

  const Map& map_;
  const compiler::Scenario& scenario_;
  pf_query_options options_;
  bool has_steps_;
  Measurement result_;
  std::optional<Playback> playback_;
  Query query_;
  Query exact_;
  std::vector<std::pair<Point, Point>> trips_;
  std::vector<Point> points_ = std::vector<Point>(1024);
  std::vector<double> commits_us_;  // The mean of each pass.
};

}  // namespace

Measurement measure(const Map& map, const compiler::Scenario& scenario, pf_query_options options,
                    std::optional<double> seconds, std::span<const compiler::Trip> frame_trips) {
  return with_point_type(map, [&]<class Point>(Point) {
    Bench<Point> bench(map, scenario, options);
    Measurement result = bench.run(seconds);
    if (!frame_trips.empty()) result.frame_us = bench.time_frames(frame_trips, seconds);
    return result;
  });
}

void shuffle_rows(compiler::Scenario& scenario) {
  if (!scenario.edits.empty()) return;
  compiler::Random random(1);
  for (size_t left = scenario.trips.size(); left > 1; --left)
    std::swap(scenario.trips[left - 1], scenario.trips[random.below(left)]);
}

}  // namespace pf::cli
