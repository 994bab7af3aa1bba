#include "runtime/grid/search/grid_search.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "runtime/grid/read_grid.hpp"
#include "runtime/grid/waypoints.hpp"
#include "tests/support/linked_grid.hpp"

namespace pf::test {
namespace {

bool supports(pf_method method, const rt::GridView& grid) {
  return rt::can_run(method, rt::GridAgent::step_features(grid));
}
using rt::GridSearchOptions;

constexpr std::array kMethods = {PF_DIJKSTRA,           PF_ASTAR,       PF_CANONICAL_ASTAR,
                                 PF_CANONICAL_DIJKSTRA, PF_BOUNDED_JPS, PF_JPS};

struct Answer {
  pf_status status = PF_OK;
  double cost = INFINITY;
  std::vector<pf_cell> points;
  std::vector<uint32_t> links;

  bool operator==(const Answer& other) const {
    return status == other.status && cost == other.cost && links == other.links &&
           std::ranges::equal(points, other.points, rt::same_cell);
  }
};

class Finder {
 public:
  explicit Finder(const LinkedGrid& grid, size_t node_capacity = 0) : grid_(grid) {
    REQUIRE(search.allocate({}, grid.map().width, grid.map().height, node_capacity));
  }

  /// Also checks that the path is legal and tidy, and costs what the search says.
  Answer find(const GridSearchOptions& options, pf_cell start, pf_cell goal,
              uint64_t slice = rt::kWholeSearch) {
    search.begin(grid_.view(), options, start, goal);
    Answer answer;
    do {
      const uint64_t before = search.expanded();
      answer.status = search.advance(slice);
      REQUIRE(search.expanded() - before <= slice);
    } while (answer.status == PF_IN_PROGRESS);
    if (answer.status != PF_OK) return answer;
    answer.cost = grid_.in_steps(search.cost());
    answer.points.resize(search.waypoints({}));
    search.waypoints(answer.points);
    std::vector<pf_link_use> uses(search.link_uses({}));
    search.link_uses(uses);
    answer.links.resize(answer.points.size(), rt::kNoLink);
    for (const pf_link_use use : uses) answer.links[use.point] = use.link;
    REQUIRE(rt::same_cell(answer.points.front(), start));
    REQUIRE(rt::same_cell(answer.points.back(), goal));
    REQUIRE(same_cost(followed_cost(answer), answer.cost));
    return answer;
  }

  rt::GridSearch search;

 private:
  double followed_cost(const Answer& answer) const {
    double total = 0;
    for (size_t index = 1; index < answer.points.size(); ++index) {
      const pf_cell from = answer.points[index - 1];
      const pf_cell to = answer.points[index];
      const bool walks = answer.links[index] == rt::kNoLink;
      const auto cost =
          walks ? grid_.line_cost(from, to) : grid_.link_cost(answer.links[index], from, to);
      REQUIRE(cost.has_value());
      total += *cost;
      if (walks && index > 1 && answer.links[index - 1] == rt::kNoLink) {
        REQUIRE_FALSE(rt::lies_between(answer.points[index - 2], from, to));
      }
    }
    return total;
  }

  const LinkedGrid& grid_;
};

struct Trip {
  const LinkedGrid& grid;
  Finder& finder;
  GridSearchOptions options;
  pf_cell start, goal;
  const std::vector<double>& costs_to_goal;

  double best() const { return costs_to_goal[grid.view().cell_number(start)]; }
  Answer find() const { return finder.find(options, start, goal); }
};

// Calls `check` with every method that each of `map_count` random maps supports.
template <class Check>
void for_random_trips(uint32_t map_count, Check check) {
  for (uint32_t seed = 0; seed < map_count; ++seed) {
    CAPTURE(seed);
    const LinkedGrid grid = LinkedGrid::random(seed, seed % 7 == 3);
    Finder finder(grid);
    Random random(seed);
    const auto goal = grid.random_open_cell(random);
    if (!goal) continue;
    const std::vector<double> costs = grid.best_costs(*goal, true);
    for (uint32_t trip = 0; trip < 10; ++trip) {
      const pf_cell start = grid.random_open_cell(random).value_or(*goal);
      for (const pf_method method : kMethods) {
        CAPTURE(static_cast<int>(method));
        if (!supports(method, grid.view())) continue;
        const GridSearchOptions options{.method = method, .jump_limit = 1 + trip * trip};
        check(Trip{grid, finder, options, start, *goal, costs});
      }
    }
  }
}

}  // namespace

TEST_CASE("every method finds a best path, with 4 or 8 moves, terrain and links") {
  for_random_trips(600, [](const Trip& trip) {
    const Answer answer = trip.find();
    REQUIRE(answer.status == (std::isinf(trip.best()) ? PF_NO_PATH : PF_OK));
    REQUIRE(same_cost(answer.cost, trip.best()));
  });
}

TEST_CASE("a weighted path costs at most the weight times the best") {
  int longer = 0;
  for_random_trips(250, [&](Trip trip) {
    for (const double weight : {1.05, 1.5, 4.0, 1e30}) {
      trip.options.weight = weight;
      const double cost = trip.find().cost;
      REQUIRE(cost <= trip.best() * weight);
      longer += same_cost(cost, trip.best()) ? 0 : 1;
    }
  });
  CHECK(longer > 0);
}

TEST_CASE("an infinite weight still finds a path") {
  const LinkedGrid grid(grid_from({".#.", "..."}), 8);
  CHECK(Finder(grid).find({PF_ASTAR, INFINITY}, {0, 0}, {2, 0}).cost == 4);
}

TEST_CASE("jumps cross a map far wider than a word or a leg, in every direction") {
  GridMap map = grid_from(std::vector<std::string>(300, std::string(300, '.')));
  for (int32_t along = 0; along < 300; along += 2) {
    map.at(along, 0) = map.at(along, 299) = map.at(0, along) = map.at(299, along) = 0;
  }
  const LinkedGrid grid(map, 8);
  const std::vector<double> costs = grid.best_costs({150, 150});
  Finder finder(grid);
  for (const int32_t x : {1, 150, 297}) {
    for (const int32_t y : {2, 150, 298}) {
      const double best = costs[grid.view().cell_number({x, y})];
      CHECK(same_cost(finder.find({PF_JPS}, {150, 150}, {x, y}).cost, best));
      CHECK(same_cost(finder.find({PF_BOUNDED_JPS, 1, 100}, {x, y}, {150, 150}).cost, best));
    }
  }
}

TEST_CASE("a sliced search gives the path of a whole one") {
  for_random_trips(60, [](const Trip& trip) {
    REQUIRE(trip.find() == trip.finder.find(trip.options, trip.start, trip.goal, 3));
  });
}

TEST_CASE("a search with few nodes gives the same path, or says that it ran out") {
  int ran_out = 0;
  for_random_trips(60, [&](const Trip& trip) {
    const Answer whole = trip.find();
    size_t reached = 0;
    trip.finder.search.for_each_reached([&](pf_cell, bool) { ++reached; });
    REQUIRE(Finder(trip.grid, reached).find(trip.options, trip.start, trip.goal) == whole);
    if (reached == 1) return;
    Finder short_of_nodes(trip.grid, reached - 1);
    REQUIRE(short_of_nodes.find(trip.options, trip.start, trip.goal).status == PF_OUT_OF_NODES);
    ++ran_out;
  });
  CHECK(ran_out > 0);
}

TEST_CASE("memory follows a small capacity, not the area") {
  size_t total = 0;
  const pf_allocator counting = {[](void* user, size_t bytes) {
                                   *static_cast<size_t*>(user) += bytes;
                                   return std::malloc(bytes);
                                 },
                                 [](void*, void* memory, size_t) { std::free(memory); }, &total};
  rt::GridSearch search;
  REQUIRE(search.allocate(counting, rt::kMaxGridSide, rt::kMaxGridSide, 1000));
  CHECK(total < 200'000);
}

TEST_CASE("a caller's estimate keeps paths best, and rules out an unreachable goal at once") {
  for_random_trips(120, [](Trip trip) {
    if (trip.options.method != PF_ASTAR && trip.options.method != PF_JPS) return;
    // Exact costs, as the index of an unedited map would give them.
    const auto exact = [](void* context, pf_cell cell) {
      const Trip& asked = *static_cast<const Trip*>(context);
      const rt::GridView& view = asked.grid.view();
      const double cost = asked.costs_to_goal[view.cell_number(cell)];
      if (std::isinf(cost)) return rt::kNoCost;
      return static_cast<rt::Cost>(cost * (1 - 1e-7) * static_cast<double>(view.cost_scale()));
    };
    trip.options.heuristic = {exact, &trip};
    REQUIRE(same_cost(trip.find().cost, trip.best()));
    if (std::isinf(trip.best())) REQUIRE(trip.finder.search.expanded() == 0);
  });
}

TEST_CASE("only Dijkstra and A* take terrain, and they walk round what is dear") {
  const LinkedGrid grid(grid_from({".999.", "....."}), 4);
  for (const pf_method method : kMethods) {
    REQUIRE(supports(method, grid.view()) == (method == PF_DIJKSTRA || method == PF_ASTAR));
    if (supports(method, grid.view())) CHECK(Finder(grid).find({method}, {0, 0}, {4, 0}).cost == 6);
  }
}

TEST_CASE("a path walks away from its goal to take a cheap one-way link") {
  LinkedGrid grid(grid_from({"........."}), 4);
  grid.add_link({0, 0}, {6, 0}, 1);
  for (const pf_method method : kMethods) {
    const Answer there = Finder(grid).find({method}, {2, 0}, {6, 0});
    CHECK(there == Answer{PF_OK, 3, {{2, 0}, {0, 0}, {6, 0}}, {rt::kNoLink, rt::kNoLink, 0}});
    CHECK(Finder(grid).find({method}, {6, 0}, {2, 0}).cost == 4);
  }
}

TEST_CASE("paths do not wobble on open ground, or squeeze between two walls") {
  const LinkedGrid open(grid_from({"......", "......", "......"}), 8);
  const LinkedGrid pinched(grid_from({"..##", "..##", "##..", "##.."}), 8);
  for (const pf_method method : kMethods) {
    CHECK(Finder(open).find({method}, {0, 1}, {5, 1}).points.size() == 2);
    CHECK(Finder(open).find({method}, {5, 2}, {0, 0}).points.size() == 3);
    CHECK(Finder(open).find({method}, {3, 1}, {3, 1}).points.size() == 1);
    CHECK(Finder(pinched).find({method}, {0, 0}, {3, 3}).status == PF_NO_PATH);
  }
}

TEST_CASE("one query does not spoil the next, even when stamps wrap") {
  const LinkedGrid grid(grid_from({"...#..", "...#..", "...#.."}), 4);
  for (const int between : {65533, 65534, 65535}) {
    Finder finder(grid);
    const Answer first = finder.find({PF_JPS}, {0, 0}, {2, 2});
    for (int query = 0; query < between; ++query) {
      finder.search.begin(grid.view(), {PF_ASTAR}, {4, 0}, {5, 2});
      finder.search.advance(query % 4);
    }
    CHECK(finder.find({PF_JPS}, {0, 0}, {2, 2}) == first);
  }
}

}  // namespace pf::test
