// Times goal areas, cost layers and flow repair beside a plain search, and checks their costs:
//   time_goals FILE.map
// In the Moving AI map, `T` is a tree, `.` is plain, and `a` to `t` cost 0.5, 0.75 and so on.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <numbers>
#include <queue>
#include <utility>
#include <vector>

#include "compiler/base/random.hpp"
#include "pf/pf.hpp"

namespace {

using pf::Cell;
using pf::compiler::Random;

void must(bool holds) {
  if (!holds) throw std::runtime_error("a call failed, or gave the wrong cost");
}

/// The mean microseconds of `work(index)`.
template <class Work>
double timed(size_t count, Work work) {
  const auto begin = std::chrono::steady_clock::now();
  for (size_t index = 0; index < count; ++index) work(index);
  const std::chrono::duration<double, std::micro> spent = std::chrono::steady_clock::now() - begin;
  return spent.count() / static_cast<double>(count);
}

class Colony {
 public:
  explicit Colony(const char* path) {
    std::ifstream file(path);
    std::string word;
    file >> word >> word >> word >> height_ >> word >> width_ >> word;
    while (file >> word) tiles_.insert(tiles_.end(), word.begin(), word.end());
    terrain_['.'] = PF_TERRAIN_PLAIN;
    for (uint16_t letter = 0; letter < 20; ++letter)
      terrain_['a' + letter] = static_cast<uint16_t>(50 + 25 * letter);
    must(map_.create_grid(tiles_, width_, height_, {.terrain = terrain_.data()}) == PF_OK);
    must(world_.create(map_) == PF_OK && query_.create(map_, {.world = world_.get()}) == PF_OK);
    for (int edit = 0; edit < 400; ++edit) toggle(anywhere());
    costs_.resize(tiles_.size());
    rounds_.resize(tiles_.size());
    points_.resize(tiles_.size());
  }

  void time_nearest_tree() {
    pf::TargetSet trees;
    must(trees.create(map_) == PF_OK);
    std::vector<bool> marked(tiles_.size());
    for (size_t draw = 0; draw < 20 * tiles_.size() && trees.size() < 20'000; ++draw) {
      const Cell cell = anywhere();
      if (tiles_[number(cell)] != 'T') continue;
      marked[number(cell)] = true;
      must(trees.add(cell) == PF_OK);
    }
    const auto is_beside_tree = [&](size_t, Cell cell) {
      for (int32_t way = 0; way < 9; ++way) {
        const Cell next{cell.x + way % 3 - 1, cell.y + way / 3 - 1};
        if (contains(next) && marked[number(next)]) return true;
      }
      return false;
    };
    compare(
        fmt::format("nearest of {} trees", trees.size()), open_cells(4000),
        [&](size_t) { return any_of(trees); }, [](size_t, Cell) { return 0.0; }, is_beside_tree);
  }

  void time_buildings() {
    std::vector<Cell> starts;
    std::vector<Cell> corners;
    for (const Cell start : open_cells(4000)) {
      const Cell corner{start.x + random_.between(-40, 40), start.y + random_.between(-40, 40)};
      if (query_.reachable(start, corner) != PF_OK) continue;
      starts.push_back(start);
      corners.push_back(corner);
    }
    const auto gap = [&](size_t index, Cell cell) {
      const auto [x, y] = corners[index];
      const int32_t dx = std::abs(cell.x - std::clamp(cell.x, x - 1, x + 3));
      const int32_t dy = std::abs(cell.y - std::clamp(cell.y, y - 1, y + 3));
      return 0.5 * (std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy));
    };
    compare(
        "beside a building", starts,
        [&](size_t index) { return pf::beside({corners[index], 3, 3}); }, gap,
        [&](size_t index, Cell cell) { return gap(index, cell) == 0; });
  }

  void time_layer() {
    std::vector<uint16_t> extra(tiles_.size());
    std::vector<uint16_t> summed(tiles_.size());
    for (size_t at = 0; at < tiles_.size(); ++at) {
      extra[at] = (at % width_ / 24 + at / width_ / 24) % 3 == 0 ? 200 : 0;
      summed[at] = terrain_[tiles_[at]] == 0 ? 0 : terrain_[tiles_[at]] + extra[at];
    }
    pf::World stamped;
    pf::Query without;
    must(stamped.create(map_) == PF_OK &&
         stamped.stamp_cells({{}, width_, height_}, summed) == PF_OK);
    must(stamped.commit() == PF_OK && without.create(map_, {.world = stamped.get()}) == PF_OK);
    must(query_.set_layer({.extra = extra.data()}) == PF_OK);
    const std::vector<Cell> ends = open_cells(1001);
    std::vector<double> costs(ends.size() - 1);
    const double plain = timed(
        costs.size(), [&](size_t at) { costs[at] = cost_of(without, ends[at], ends[at + 1]); });
    const double layered = timed(costs.size(), [&](size_t at) {
      must(cost_of(query_, ends[at], ends[at + 1]) == costs[at]);
    });
    fmt::print("with a layer: {:.1f} us; the same costs without: {:.1f} us; {:.2f}x\n", layered,
               plain, layered / plain);
    must(query_.clear_layer() == PF_OK);
  }

  void time_closest() {
    const std::vector<Cell> starts = open_cells(1000);
    std::vector<double> times;
    while (times.size() < starts.size()) {
      const Cell tree = anywhere();
      if (tiles_[number(tree)] != 'T') continue;
      times.push_back(timed(1, [&](size_t) {
        must(query_.begin(starts[times.size()], tree, PF_CLOSEST) == PF_IN_PROGRESS);
      }));
    }
    std::ranges::sort(times);
    fmt::print(
        "begin towards a tree: median {:.2f} us, 99th percentile {:.1f} us, worst {:.0f} us\n",
        times[500], times[990], times.back());
  }

  void time_repair() {
    std::array<pf::Flow, 2> flows;
    for (pf::Flow& flow : flows) must(flow.create(map_, {.world = world_.get()}) == PF_OK);
    std::array costs{std::vector<double>(tiles_.size()), std::vector<double>(tiles_.size())};
    double repaired = 0;
    double fresh = 0;
    for (const Cell goal : open_cells(20)) {
      must(flows[0].compute({&goal, 1}) == PF_OK);
      for (int edit = 0; edit < 100; ++edit) {
        toggle(anywhere());
        repaired += timed(1, [&](size_t) { must(flows[0].advance() == PF_OK); }) / 2000;
      }
      must(flows[1].compute({&goal, 1}) == PF_OK);
      fresh += timed(4, [&](size_t) { must(flows[1].compute({&goal, 1}) == PF_OK); }) / 20;
      for (size_t flow = 0; flow < flows.size(); ++flow)
        must(flows[flow].write(costs[flow], {}) == PF_OK);
      must(costs[0] == costs[1]);
    }
    fmt::print("flow repair: {:.1f} us; a fresh field: {:.0f} us; {:.0f}x\n", repaired, fresh,
               fresh / repaired);
  }

 private:
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
  }
  size_t number(Cell cell) const { return static_cast<size_t>(cell.y) * width_ + cell.x; }
  int terrain_at(Cell cell) const { return contains(cell) ? terrain_[tiles_[number(cell)]] : 0; }
  Cell anywhere() { return {random_.between(0, width_ - 1), random_.between(0, height_ - 1)}; }
  std::vector<Cell> open_cells(size_t count) {
    std::vector<Cell> cells;
    while (cells.size() < count) {
      if (const Cell cell = anywhere(); terrain_at(cell) != 0) cells.push_back(cell);
    }
    return cells;
  }
  void toggle(Cell cell) {
    tiles_[number(cell)] = terrain_at(cell) == 0 ? '.' : '@';
    must(world_.set_cells({cell, 1, 1}, terrain_[tiles_[number(cell)]]) == PF_OK &&
         world_.commit() == PF_OK);
  }
  double cost_of(pf::Query& query, Cell start, Cell goal) {
    pf::Path path;
    (void)query.path(start, goal, points_, path);
    return path.cost;
  }

  // The baseline: A* with a binary heap and arrays that are never cleared, which stops at the first
  // cell that meets the goal.
  template <class Estimate, class IsGoal>
  double plain_search(size_t index, Cell start, Estimate estimate, IsGoal is_goal) {
    using Entry = std::pair<double, uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto reach = [&](Cell cell, double cost) {
      if (rounds_[number(cell)] >= round_ && costs_[number(cell)] <= cost) return;
      rounds_[number(cell)] = round_;
      costs_[number(cell)] = cost;
      open.emplace(cost + estimate(index, cell), number(cell));
    };
    round_ += 2;
    for (reach(start, 0); !open.empty();) {
      const auto node = static_cast<int32_t>(open.top().second);
      const Cell cell{node % width_, node / width_};
      open.pop();
      if (std::exchange(rounds_[node], round_ + 1) > round_) continue;
      if (is_goal(index, cell)) return costs_[node];
      for (int32_t way = 0; way < 9; ++way) {
        const Cell next{cell.x + way % 3 - 1, cell.y + way / 3 - 1};
        if (terrain_at(next) == 0 || terrain_at({cell.x, next.y}) == 0 ||
            terrain_at({next.x, cell.y}) == 0)
          continue;
        reach(next, costs_[node] + (terrain_at(cell) + terrain_at(next)) / 200.0 *
                                       (way % 2 == 0 ? std::numbers::sqrt2 : 1));
      }
    }
    return std::numeric_limits<double>::infinity();
  }

  template <class GoalOf, class Estimate, class IsGoal>
  void compare(const std::string& name, const std::vector<Cell>& starts, GoalOf goal_of,
               Estimate estimate, IsGoal is_goal) {
    std::vector<double> costs(starts.size());
    const double plain = timed(starts.size(), [&](size_t at) {
      costs[at] = plain_search(at, starts[at], estimate, is_goal);
    });
    const double ours = timed(starts.size(), [&](size_t at) {
      pf::Path path;
      (void)query_.path_to(starts[at], goal_of(at), points_, path);
      must(path.cost == costs[at] || std::abs(path.cost - costs[at]) < 1e-4);
    });
    fmt::print("{}: {:.2f} us; a plain search: {:.2f} us; {:.1f}x\n", name, ours, plain,
               plain / ours);
  }

  int32_t width_ = 0;
  int32_t height_ = 0;
  std::vector<uint8_t> tiles_;
  std::array<uint16_t, 256> terrain_{};
  Random random_{1};
  pf::Map map_;
  pf::World world_;
  pf::Query query_;
  std::vector<Cell> points_;
  std::vector<double> costs_;
  std::vector<uint32_t>
      rounds_;  ///< `round_` where a cell is reached, and one more once it is done.
  uint32_t round_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: time_goals FILE.map");
  Colony colony(argv[1]);
  colony.time_nearest_tree();
  colony.time_buildings();
  colony.time_layer();
  colony.time_closest();
  colony.time_repair();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
