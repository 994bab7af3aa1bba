#include "tools/pfc/bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "compiler/base/random.hpp"

namespace pf::cli {
namespace {

using Clock = std::chrono::steady_clock;

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

template <class Point>
class Bench {
 public:
  Bench(const Map& map, const compiler::Scenario& scenario, pf_query_options options) : map_(map) {
    for (const auto& [start, goal] : scenario.trips)
      trips_.emplace_back(point_at<Point>(start), point_at<Point>(goal));
    require_ok(exact_.create(map, {.agent = options.agent}));
    options.allocator = {[](void* total, size_t bytes) {
                           *static_cast<size_t*>(total) += bytes;
                           return std::malloc(bytes);
                         },
                         [](void*, void* memory, size_t) { std::free(memory); },
                         &result_.query_bytes};
    require_ok(query_.create(map, options));
    result_.method = options.method;
    has_steps_ = map.info().kind == PF_GRID && map.info().moves != PF_MOVES_ANY;
  }

  Measurement run(std::optional<double> seconds) {
    warm_up(seconds);
    Path path;
    result_.distance_us =
        median_pass([&](Point start, Point goal) { query_.distance(start, goal, path.cost); });
    result_.path_us =
        median_pass([&](Point start, Point goal) { query_.path(start, goal, points_, path); });
    if (has_steps_)
      result_.steps_us = median_pass(
          [&](Point start, Point goal) { query_.path(start, goal, points_, path, PF_STEPS); });
    std::vector<double> singles;
    for (const auto& [start, goal] : trips_) {
      const Clock::time_point began = Clock::now();
      query_.path(start, goal, points_, path);
      singles.push_back(microseconds_since(began));
    }
    std::ranges::sort(singles);
    result_.p99_us = singles[singles.size() * 99 / 100];
    return result_;
  }

 private:
  static constexpr size_t kLeastPasses = 3;
  static constexpr size_t kMostPasses = 41;
  static constexpr double kEnoughMicroseconds = 100'000;
  static constexpr size_t kLeastRows = 10;

  void warm_up(std::optional<double> seconds) {
    const Clock::time_point began = Clock::now();
    double ratios = 0;
    size_t paths = 0;
    for (const auto& [start, goal] : trips_) {
      if (seconds && result_.rows >= kLeastRows &&
          microseconds_since(began) * (3 * kLeastPasses + 2) > *seconds * 1e6)
        break;
      ++result_.rows;
      Path path;
      const Status status = query_.path(start, goal, points_, path, has_steps_ ? PF_STEPS : 0);
      if (points_.size() < 2 * path.count) points_.resize(2 * path.count);
      result_.expanded += static_cast<double>(query_.report().expanded);
      result_.generated += static_cast<double>(query_.report().generated);
      double best = 0;
      if ((status != PF_OK && status != PF_SHORT_BUFFER) ||
          exact_.distance(start, goal, best) != PF_OK || best == 0)
        continue;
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
    for (double spent = 0; passes.size() < kLeastPasses ||
                           (passes.size() < kMostPasses && spent < kEnoughMicroseconds);) {
      const Clock::time_point began = Clock::now();
      for (const auto& [start, goal] : trips_) ask(start, goal);
      spent += passes.emplace_back(microseconds_since(began));
    }
    std::ranges::sort(passes);
    return passes[passes.size() / 2] / static_cast<double>(trips_.size());
  }

  const Map& map_;
  Measurement result_;
  Query query_;
  Query exact_;
  bool has_steps_ = false;
  std::vector<std::pair<Point, Point>> trips_;
  std::vector<Point> points_ = std::vector<Point>(1024);
};

}  // namespace

Measurement measure(const Map& map, const compiler::Scenario& scenario, pf_query_options options,
                    std::optional<double> seconds) {
  return with_point_type(
      map, [&]<class Point>(Point) { return Bench<Point>(map, scenario, options).run(seconds); });
}

void shuffle_rows(compiler::Scenario& scenario) {
  if (!scenario.edits.empty()) return;
  compiler::Random random(1);
  for (size_t left = scenario.trips.size(); left > 1; --left)
    std::swap(scenario.trips[left - 1], scenario.trips[random.below(left)]);
}

}  // namespace pf::cli
