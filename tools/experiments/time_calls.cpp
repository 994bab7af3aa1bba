// Times each call of the runtime on one artifact, and prints a Markdown table.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "compiler/base/point_at.hpp"
#include "compiler/base/random.hpp"
#include "pf/compiler/error.hpp"
#include "pf/compiler/scenario.hpp"
#include "pf/pf.hpp"
#include "tools/experiments/calls/in_play.hpp"
#include "tools/experiments/calls/timing.hpp"

namespace pf {
namespace {

constexpr size_t kBatch = 1000;
constexpr size_t kFrame = 100;

template <class Point>
class Calls {
 public:
  Calls(const char* file, const Map& map, const compiler::Scenario& scenario)
      : file_(file), map_(map) {
    compiler::Random random(1);
    std::vector<compiler::Trip> trips = scenario.trips;
    for (size_t left = trips.size(); left > 0; --left) {
      std::swap(trips[left - 1], trips[random.below(left)]);
      starts_.push_back(compiler::point_at<Point>(trips[left - 1].start));
      goals_.push_back(compiler::point_at<Point>(trips[left - 1].goal));
    }
    require_ok(query_.create(map));
  }

  void run() {
    fmt::print("| Call | Microseconds |\n|---|--:|\n");
    time_opening();
    time_paths();
    time_batches();
    time_threads();
    if constexpr (std::is_same_v<Point, Cell>) {
      time_missed_goals();
      if (map_.info().moves == PF_MOVES_ANY) return;
      time_floods();
    }
    if constexpr (!std::is_same_v<Point, Node>) {
      const size_t count = std::min(rows(), kFrame);
      time_in_play(map_, std::span(starts_).first(count), std::span(goals_).first(count));
    }
  }

 private:
  size_t rows() const { return starts_.size(); }
  void find_path(Query& query, size_t row) {
    (void)query.path(starts_[row], goals_[row], points_, path_);
  }

  void time_opening() {
    time_each("open, checked", 1, [&](size_t) { require_ok(Map().open(file_)); });
    size_t size = 0;
    map_.write_stored({}, size);
    std::vector<std::byte> stored(size);
    require_ok(map_.write_stored(stored, size));
    time_each("open, stored and trusted", 1, [&](size_t) {
      require_ok(Map().open(stored.data(), size, {.flags = PF_OPEN_TRUSTED}));
    });
    time_each("create a query, and its first path", std::min<size_t>(rows(), 20), [&](size_t row) {
      Query query;
      require_ok(query.create(map_));
      find_path(query, row);
    });
  }

  void time_paths() {
    time_each("distance", rows(),
              [&](size_t row) { return query_.distance(starts_[row], goals_[row], path_.cost); });
    time_each("path", rows(), [&](size_t row) { find_path(query_, row); });
    std::vector<BatchPath> frame(std::min(rows(), kFrame));
    time_each(
        "path, in a batch", rows() / frame.size(),
        [&](size_t part) {
          const auto own = [&](const std::vector<Point>& ends) {
            return std::span(ends).subspan(part * frame.size(), frame.size());
          };
          return query_.paths(own(starts_), own(goals_), points_, frame);
        },
        frame.size());
    std::vector<uint64_t> larger_than_caches(size_t{16} << 20);
    size_t next_row = 0;
    print_row("path, with cold caches", median_of([&] {
                std::iota(larger_than_caches.begin(), larger_than_caches.end(), next_row);
                return microseconds_of([&] { find_path(query_, next_row++ % rows()); });
              }));
    time_each("next waypoint", rows(),
              [&](size_t row) { return query_.next(starts_[row], goals_[row], points_[0]); });
    time_each("reachable", rows(),
              [&](size_t row) { return query_.reachable(starts_[row], goals_[row]); });
    if constexpr (!std::is_same_v<Point, Node>)
      time_each("sight", rows(),
                [&](size_t row) { return query_.sight(starts_[row], goals_[row]); });
  }

  void time_batches() {
    const size_t count = std::min(rows(), kBatch);
    Targets targets;
    time_each(fmt::format("prepare {} targets", count), 1,
              [&](size_t) { require_ok(targets.create(query_, std::span(goals_).first(count))); });
    size_t nearest = 0;
    time_each("nearest of them", count, [&](size_t row) {
      return targets.nearest(query_, starts_[row], nearest, path_.cost);
    });
    // With no index, each pair takes a search.
    const size_t matrix_rows = std::min<size_t>(count, 10);
    std::vector<double> costs(matrix_rows * count);
    time_each(
        "matrix, a pair", 1,
        [&](size_t) {
          require_ok(targets.matrix(query_, std::span(starts_).first(matrix_rows), costs.data()));
        },
        costs.size());
  }

  void time_threads() {
    const auto answer = [&](size_t passes) {
      Query query;
      require_ok(query.create(map_));
      double cost = 0;
      for (size_t row = 0; row < passes * rows(); ++row)
        (void)query.distance(starts_[row % rows()], goals_[row % rows()], cost);
    };
    const auto passes = static_cast<size_t>(1 + 2e5 / microseconds_of([&] { answer(1); }));
    for (const size_t count : {1, 2}) {
      time_each(
          fmt::format("distance on {} of 2 threads", count), 1,
          [&](size_t) {
            std::vector<std::jthread> threads(count);
            for (std::jthread& thread : threads) thread = std::jthread(answer, passes);
          },
          count * passes * rows());
    }
  }

  // Random cells, as a player's clicks are.
  void time_missed_goals() {
    compiler::Random random(1);
    const pf_map_info info = map_.info();
    for (const Status wanted : {PF_NO_PATH, PF_GOAL_BLOCKED}) {
      std::vector<Cell> goals;
      for (size_t tries = 0; tries < 1000 * kBatch && goals.size() < std::min(rows(), kBatch);
           ++tries) {
        const Cell goal{info.origin.x + random.between(0, info.width - 1),
                        info.origin.y + random.between(0, info.height - 1)};
        if (query_.reachable(starts_[goals.size()], goal) == wanted) goals.push_back(goal);
      }
      const char* name = pf_status_name(wanted);
      time_each(fmt::format("path refused with {}", name), goals.size(),
                [&](size_t row) { return query_.path(starts_[row], goals[row], points_, path_); });
      time_each(fmt::format("closest, in place of {}", name), goals.size(), [&](size_t row) {
        return query_.path(starts_[row], goals[row], points_, path_, PF_CLOSEST);
      });
    }
  }

  void time_floods() {
    const size_t count = std::min<size_t>(rows(), 10);
    Flow flow;
    require_ok(flow.create(map_));
    time_each("flow field", count, [&](size_t row) { return flow.compute({&goals_[row], 1}); });
    time_each("flow field, to a cost of 20", count,
              [&](size_t row) { return flow.compute({&goals_[row], 1}, 20); });
    // To the dearest cell, so that it covers all that the field does.
    const pf_map_info info = map_.info();
    std::vector<double> costs(static_cast<size_t>(info.width) * info.height);
    std::vector<Cell> furthest;
    for (size_t row = 0; row < count; ++row) {
      require_ok(flow.compute({&goals_[row], 1}));
      require_ok(flow.write(costs.data(), nullptr));
      std::ranges::replace(costs, std::numeric_limits<double>::infinity(), 0);
      const auto cell = static_cast<int32_t>(std::ranges::max_element(costs) - costs.begin());
      furthest.push_back({info.origin.x + cell % info.width, info.origin.y + cell / info.width});
    }
    Query plain;
    require_ok(plain.create(map_, {.method = PF_DIJKSTRA}));
    time_each("dijkstra over the same cells", count,
              [&](size_t row) { return plain.distance(goals_[row], furthest[row], path_.cost); });
  }

  const char* file_;
  const Map& map_;
  std::vector<Point> starts_;
  std::vector<Point> goals_;
  Query query_;
  std::vector<Point> points_ = std::vector<Point>(size_t{1} << 16);
  Path path_{};
};

void time_calls(const char* file, const char* queries) {
  Map map;
  require_ok(map.open(file));
  const compiler::Scenario scenario = compiler::read_scenario(queries);
  if (scenario.trips.empty()) throw compiler::Error("there are no queries");
  const pf_map_kind kind = map.info().kind;
  if (kind == PF_GRID) Calls<Cell>(file, map, scenario).run();
  if (kind == PF_GRAPH) Calls<Node>(file, map, scenario).run();
  if (kind == PF_MESH) Calls<Position>(file, map, scenario).run();
}

}  // namespace
}  // namespace pf

int main(int count, char** arguments) try {
  if (count != 3) {
    std::fputs("Usage: time_calls ARTIFACT QUERIES\n", stderr);
    return 2;
  }
  pf::time_calls(arguments[1], arguments[2]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "time_calls: %s\n", error.what());
  return 1;
}
