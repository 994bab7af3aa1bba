#include <fmt/format.h>

#include <map>
#include <numbers>
#include <queue>

#include "tests/runtime/api/asking.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

using doctest::Approx;

// Unit squares of road (r), grass (g) and water (w), and holes (#).
struct Patchwork {
  std::vector<std::string> rows;

  Map built(const BuildOptions& options) const {
    std::string text;
    for (size_t y = 0; y < rows.size(); ++y) {
      for (size_t x = 0; x < rows[y].size(); ++x) {
        if (rows[y][x] == '#') continue;
        text += fmt::format("o Row{}\nusemtl {}\n", y / 8, rows[y][x]);
        for (const auto& [dx, dy] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}})
          text += fmt::format("v {} {} 0\n", x + dx, y + dy);
        text += "f -4 -3 -2 -1\n";
      }
    }
    return build(import_text("patchwork.obj", text), options);
  }

  // Dijkstra's search over points a sixth of a side apart, short of the squares' corners.
  std::vector<double> costs_from(Position start, std::span<const Position> goals) const {
    using Spot = std::pair<double, double>;
    std::map<Spot, double> best;
    std::priority_queue<std::pair<double, Spot>> open;
    std::vector<double> costs(goals.size(), kNever);
    for (open.emplace(0, Spot{start.x, start.y}); !open.empty();) {
      const auto [negated, at] = open.top();
      open.pop();
      if (best.contains(at) && best[at] < -negated) continue;
      for (double y = std::ceil(at.second) - 1; y <= at.second; ++y) {
        for (double x = std::ceil(at.first) - 1; x <= at.first; ++x) {
          const auto cost_to = [&, from = at, so_far = -negated](Spot to) {
            return so_far +
                   weight_at(x, y) * std::hypot(to.first - from.first, to.second - from.second);
          };
          if (weight_at(x, y) == kNever) continue;
          for (size_t goal = 0; goal < goals.size(); ++goal) {
            if (std::floor(goals[goal].x) == x && std::floor(goals[goal].y) == y)
              costs[goal] = std::min(costs[goal], cost_to({goals[goal].x, goals[goal].y}));
          }
          for (const double t : {0.001, 1.0 / 6, 2.0 / 6, 0.5, 4.0 / 6, 5.0 / 6, 0.999}) {
            for (const Spot& to : {Spot{x + t, y}, {x + t, y + 1}, {x, y + t}, {x + 1, y + t}}) {
              double& known = best.try_emplace(to, kNever).first->second;
              if (cost_to(to) < known) open.emplace(-(known = cost_to(to)), to);
            }
          }
        }
      }
    }
    return costs;
  }

  double weight_at(double x, double y) const {
    if (std::min(x, y) < 0 || std::max(x, y) >= static_cast<double>(rows.size())) return kNever;
    const char tile = rows[static_cast<size_t>(y)][static_cast<size_t>(x)];
    return tile == 'r' ? 0.5 : tile == 'w' ? 4 : tile == 'g' ? 1 : kNever;
  }
};

Patchwork random_patchwork(Random& random) {
  Patchwork ground{{20, std::string(20, 'g')}};
  for (int patch = 0; patch < 24; ++patch) {
    const int left = random.between(0, 19);
    const int top = random.between(0, 19);
    const int right = std::min(left + random.between(1, patch % 3 == 0 ? 12 : 3), 20);
    for (int y = top, end = std::min(top + random.between(1, 4), 20); y < end; ++y)
      std::fill(&ground.rows[y][left], &ground.rows[y][right], "rw#"[patch % 3]);
  }
  ground.rows[0].replace(0, 3, "rwg");
  return ground;
}

Position on_patchwork(Random& random) { return {20 * random.fraction(), 20 * random.fraction()}; }

const BuildOptions road_and_water{.import = {.rules = {{"material:r", 50}, {"material:w", 400}}},
                                  .indexes = std::set{Index::kHpa}};

std::vector<pf_area_crossing> crossings_of(Query& query, std::span<const Position> points) {
  size_t count = 0;
  query.crossings(points, {}, count);
  std::vector<pf_area_crossing> crossings(count);
  REQUIRE(query.crossings(points, crossings, count) == PF_OK);
  return crossings;
}

double priced_by_crossings(const Map& map, Query& query, std::span<const Position> points) {
  const std::vector<pf_area_crossing> crossings = crossings_of(query, points);
  double cost = 0;
  pf_area area{};
  Position at = points[0];
  const auto walk_to = [&](Position next) {
    cost += area.cost * span_of(std::exchange(at, next), next);
  };
  for (size_t point = 0, next = 0; point < points.size(); ++point) {
    for (walk_to(points[point]); next < crossings.size() && crossings[next].point == point;
         ++next) {
      walk_to(crossings[next].position);
      REQUIRE(map.get_area(crossings[next].area, area) == PF_OK);
    }
  }
  return cost;
}

struct Excess {
  double sum = 0, most = 0, count = 0;

  void add(double cost, double best) {
    REQUIRE((cost == kNever) == (best == kNever));
    if (best == kNever) return;
    sum += cost / best;
    CHECK(cost > 0.97 * best - 0.2);  // The oracle's points are a sixth apart.
    most = std::max(most, cost / best);
    ++count;
  }
  void check() const {
    CHECK(count > seeds(100));
    CHECK(sum / count < 1.01);
    CHECK(most < 1.05);
  }
};

}  // namespace

TEST_CASE("with area costs, paths are near those of a finely sampled Dijkstra") {
  std::array<Excess, 3> excess;
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Patchwork ground = random_patchwork(random);
    const Map costed = ground.built(road_and_water);
    const Map plain = ground.built({.indexes = std::set{Index::kHierarchy}});
    std::array queries{query_for(costed), query_for(plain), query_for(plain, {.method = PF_HPA})};
    for (Query* query : {&queries[1], &queries[2]}) {
      REQUIRE(query->set_area_cost("material:r", 0.5) == PF_OK);
      REQUIRE(query->set_area_cost("material:w", 4) == PF_OK);
    }
    const Position start = on_patchwork(random);
    std::vector<Position> goals(50);
    for (Position& goal : goals) goal = on_patchwork(random);
    const std::vector<double> best = ground.costs_from(start, goals);
    for (size_t trip = 0; trip < goals.size(); ++trip) {
      for (size_t way = 0; way < queries.size(); ++way) {
        const Found found = find(queries[way], start, goals[trip]);
        excess[way].add(found.cost, best[trip]);
        if (found.status == PF_OK)
          CHECK(priced_by_crossings(costed, queries[way], found.points) ==
                Approx(found.cost).epsilon(1e-4));
      }
    }
  }
  for (const Excess& one : excess) one.check();
}

TEST_CASE("an end just inside dear ground leaves it by the nearest border, however long the trip") {
  Patchwork ground{{20, std::string(20, 'g')}};
  for (size_t y = 2; y < 6; ++y) ground.rows[y].replace(2, 5, "wwwww");
  ground.rows[19][19] = 'r';
  const Map map = ground.built(road_and_water);
  Query query = query_for(map);
  for (double x = 2.1; x < 7; x += 0.13) {
    const Position wet{x, 5.98};
    const Position dry{x, 18};
    CHECK(find(query, wet, dry).cost == Approx(4 * 0.02 + 12).epsilon(1e-4));
    CHECK(find(query, dry, wet).cost == Approx(4 * 0.02 + 12).epsilon(1e-4));
  }
}

TEST_CASE("with area costs, a path to within range is near the best to any point of it") {
  Excess excess;
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Patchwork ground = random_patchwork(random);
    const Map map = ground.built(road_and_water);
    Query query = query_for(map, {.method = seed % 2 == 0 ? PF_AUTO : PF_HPA});
    Position start = on_patchwork(random);
    while (ground.weight_at(start.x, start.y) == kNever) start = on_patchwork(random);
    constexpr size_t kOnRim = 256;
    std::vector<pf_mesh_goal> goals(30);
    std::vector<Position> rims;
    for (pf_mesh_goal& goal : goals) {
      goal = {on_patchwork(random), 0.3 + 4 * random.fraction()};
      for (size_t at = 0; at < kOnRim; ++at) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(at) / kOnRim;
        rims.push_back({goal.target.x + goal.range * std::cos(angle),
                        goal.target.y + goal.range * std::sin(angle)});
      }
    }
    const std::vector<double> costs = ground.costs_from(start, rims);
    for (size_t trip = 0; trip < goals.size(); ++trip) {
      const pf_mesh_goal& goal = goals[trip];
      std::vector<Position> points(256);
      pf_path path{};
      const pf_status status =
          pf_mesh_path_to(query.get(), start, &goal, 0, points.data(), points.size(), &path);
      if (span_of(start, goal.target) <= goal.range) {
        CHECK((status == PF_OK && path.cost == 0));
        continue;
      }
      excess.add(path.cost, std::ranges::min(std::span(costs).subspan(trip * kOnRim, kOnRim)));
      if (status != PF_OK) continue;
      points.resize(path.count);
      CHECK(span_of(points.back(), goal.target) <= goal.range + 1e-5);
      CHECK(priced_by_crossings(map, query, points) == Approx(path.cost).epsilon(1e-4));
    }
  }
  excess.check();
}

TEST_CASE("hpa plans across the top clusters of a large mesh, with one-way links among them") {
  Random random(1);
  Patchwork ground{{90, std::string(90, 'g')}};
  for (std::string& row : ground.rows)
    std::ranges::generate(row, [&] { return "rgwrgwrgwrg#"[random.below(12)]; });
  const Map map = ground.built({.indexes = std::set<Index>{}});
  World world = world_for(map);
  Query exact = query_for(map, {.world = world.get()});
  Query planned = query_for(map, {.world = world.get(), .method = PF_HPA});
  const auto anywhere = [&] { return Position{90 * random.fraction(), 90 * random.fraction()}; };
  Excess excess;
  for (uint32_t trip = 0, id = 0; trip < seeds(200); ++trip) {
    const Position start = anywhere();
    const Found found = find(planned, start, anywhere());
    if (found.status == PF_OK) excess.add(found.cost, find(exact, start, found.points.back()).cost);
    CHECK(exact.walkable(found.points) == PF_OK);
    if (trip % 20 == 0) (void)world.add_mesh_link({start, anywhere(), 9, trip % 40 == 0}, id);
    REQUIRE(world.add_obstacle({.base = anywhere(), .radius = 0.8}, id) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
  }
  excess.check();
}

TEST_CASE("a query that excludes an area has the exact paths of a mesh without it") {
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Patchwork ground = random_patchwork(random);
    const Map map = ground.built({.indexes = std::set{Index::kHierarchy}});
    for (std::string& row : ground.rows) std::ranges::replace(row, 'w', '#');
    const Map dry = ground.built({.indexes = std::set<Index>{}});
    std::array worlds{world_for(map), world_for(dry)};
    Query query = query_for(map, {.world = seed % 2 == 0 ? nullptr : worlds[0].get()});
    Query fresh = query_for(dry, {.world = worlds[1].get()});
    REQUIRE(query.set_area_cost("material:w", INFINITY) == PF_OK);
    for (int trip = 0; trip < 100; ++trip) {
      const Position start = on_patchwork(random);
      const Position goal = on_patchwork(random);
      const Found best = find(fresh, start, goal);
      const double cost = find(query, start, goal).cost;
      CHECK((cost == best.cost || cost == Approx(best.cost)));
      CHECK(query.reachable(start, goal) == best.status);
      for (World& world : worlds) {
        uint32_t id = 0;
        if (seed % 2 == 1 && trip % 5 == 0)
          REQUIRE((world.add_obstacle({.base = goal, .radius = 0.7}, id) == PF_OK &&
                   world.commit() == PF_OK));
      }
    }
  }
}

TEST_CASE("hpa on a mesh stays near the best, and commits leave it as a fresh build would") {
  Excess excess;
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Map map = random_patchwork(random).built({.indexes = std::set<Index>{}});
    World world = world_for(map);
    Query exact = query_for(map, {.world = world.get()});
    std::array repaired{query_for(map, {.world = world.get(), .method = PF_HPA}),
                        query_for(map, {.world = world.get(), .method = PF_HPA})};
    REQUIRE(repaired[1].set_area_cost("object:Row1", 3) == PF_OK);
    for (uint32_t edit = 0, id = 0; edit < 40; ++edit) {
      REQUIRE(world.add_obstacle({.base = on_patchwork(random), .radius = 0.6}, id) == PF_OK);
      if (edit % 3 == 0) REQUIRE(world.remove_obstacle(random.below(id + 1)) != PF_OUT_OF_MEMORY);
      if (edit % 10 == 0 && seed % 2 == 1)
        (void)world.add_mesh_link({on_patchwork(random), on_patchwork(random), 2, edit == 10}, id);
      REQUIRE(world.commit() == PF_OK);
    }
    World loaded = world_for(map);
    REQUIRE((loaded.load(saved(world)) == PF_OK && loaded.commit() == PF_OK));
    std::array fresh{query_for(map, {.world = loaded.get(), .method = PF_HPA}),
                     query_for(map, {.world = loaded.get(), .method = PF_HPA})};
    REQUIRE(fresh[1].set_area_cost("object:Row1", 3) == PF_OK);
    for (int trip = 0; trip < 100; ++trip) {
      const Position start = on_patchwork(random);
      const Position goal = on_patchwork(random);
      const Found found = find(repaired[0], start, goal);
      const double best = find(exact, start, goal).cost;
      excess.add(found.cost, best);
      CHECK(found.cost >= best - 1e-6);
      CHECK(exact.walkable(found.points) == PF_OK);
      CHECK(found == find(fresh[0], start, goal));
      CHECK(find(repaired[1], start, goal) == find(fresh[1], start, goal));
    }
  }
  excess.check();
}

TEST_CASE("hpa keeps out of an excluded area that obstacles have carved") {
  Excess excess;
  for (uint32_t seed = 0; seed < seeds(4); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Map map = random_patchwork(random).built({.indexes = std::set<Index>{}});
    World world = world_for(map);
    Query exact = query_for(map, {.world = world.get()});
    Query planned = query_for(map, {.world = world.get(), .method = PF_HPA});
    for (uint32_t edit = 0, id = 0; edit < 30; ++edit) {
      REQUIRE(world.add_obstacle({.base = on_patchwork(random), .radius = 0.6}, id) == PF_OK);
      REQUIRE(world.commit() == PF_OK);
      // Some faces are carved before the tree is built, and some after.
      if (edit != 15) continue;
      for (Query* query : {&exact, &planned})
        REQUIRE(query->set_area_cost("material:w", INFINITY) == PF_OK);
    }
    for (int trip = 0; trip < 100; ++trip) {
      const Position start = on_patchwork(random);
      const Position goal = on_patchwork(random);
      const Found found = find(planned, start, goal);
      excess.add(found.cost, find(exact, start, goal).cost);
      CHECK(exact.walkable(found.points) == PF_OK);
    }
  }
  excess.check();
}

TEST_CASE("methods agree about links that end on the border of an excluded area") {
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Map map = random_patchwork(random).built({.indexes = std::set{Index::kHierarchy}});
    World world = world_for(map);
    std::array queries{query_for(map, {.world = world.get()}),
                       query_for(map, {.world = world.get(), .method = PF_POLYANYA})};
    for (Query& query : queries) REQUIRE(query.set_area_cost("material:w", INFINITY) == PF_OK);
    for (uint32_t trip = 0, id = 0; trip < 200; ++trip) {
      const Position inside = on_patchwork(random);
      const pf_mesh_link link{{std::floor(inside.x), inside.y}, on_patchwork(random), 1};
      if (world.add_mesh_link(link, id) != PF_OK) continue;
      REQUIRE(world.commit() == PF_OK);
      const double best = find(queries[1], link.from, link.to).cost;
      const double cost = find(queries[0], link.from, link.to).cost;
      CHECK((cost == best || cost == Approx(best)));
      REQUIRE(world.remove_mesh_link(id) == PF_OK);
    }
  }
}

TEST_CASE("a leg that runs along the edge of dear ground costs what the cheaper side does") {
  // Water surrounds the end of a thin wall, and in that end lies a scrap of road.
  const Map map = build(import_text("wall.obj",
                                    "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\n"
                                    "v 10.1 0 0\nv 20 0 0\nv 20 10 0\nv 10.1 10 0\n"
                                    "v 20 20 0\nv 0 20 0\nv 10.05 9.9 0\n"
                                    "usemtl w\nf 1 2 3 4\nf 5 6 7 8\nf 4 3 8 7 9 10\n"
                                    "usemtl r\nf 3 11 8\n"),
                        road_and_water);
  Query query = query_for(map);
  Random random(1);
  for (int trip = 0; trip < 50; ++trip) {
    const Position left{9 * random.fraction(), 9 * random.fraction()};
    const Position right{11 + 9 * random.fraction(), 9 * random.fraction()};
    const double best = 4 * (span_of(left, {10, 10}) + span_of({10.1, 10}, right)) + 0.5 * 0.1;
    CHECK(find(query, left, right).cost == Approx(best));
    CHECK(find(query, right, left).cost == Approx(best));
  }
}

TEST_CASE("a query that takes away a map's costs has exact ranges") {
  const Map map = Patchwork{{"rwggg"}}.built(road_and_water);
  for (const pf_method method : {PF_AUTO, PF_HPA}) {
    Query query = query_for(map, {.method = method});
    REQUIRE(query.set_area_costs(std::vector<double>(map.area_count(), 1)) == PF_OK);
    const pf_mesh_goal goal{{4.5, 0.5}, 1};
    std::array<Position, 8> points{};
    pf_path path{};
    CHECK(pf_mesh_path_to(query.get(), {0.5, 0.5}, &goal, 0, points.data(), points.size(), &path) ==
          PF_OK);
    CHECK(path.cost == Approx(3));
  }
}

TEST_CASE("crossings lie on a path that keeps within rounding of a border") {
  const Map map = Patchwork{{"gwr", "gwr", "gwr"}}.built(road_and_water);
  Query query = query_for(map);
  for (int doublings = 0; doublings < 20; ++doublings) {
    const double x = 1 + std::ldexp(1e-9, doublings);
    const std::array points{Position{x, 0.4}, Position{x, 2.5}};
    const std::vector<pf_area_crossing> crossings = crossings_of(query, points);
    REQUIRE(crossings.size() == 1);
    CHECK(span_of(crossings[0].position, points[0]) < 1e-6);
  }
}

TEST_CASE("areas have names, and paths say where they enter each") {
  const Map map =
      Patchwork{{"ggwgg"}}.built({.indexes = std::set{Index::kHpa},
                                  .agents = {{"walker", 0}, {"wader", 0, {{"material:w", 300}}}}});
  REQUIRE(map.area_count() >= 2);
  Query walker = query_for(map);
  Query wader = query_for(map, {.agent = 1});
  const Found found = find(wader, Position{0.5, 0.5}, Position{4.5, 0.5});
  CHECK((found.cost == Approx(6).epsilon(1e-3) &&
         find(walker, found.points[0], found.points.back()).cost == 4));
  const std::vector<pf_area_crossing> crossings = crossings_of(wader, found.points);
  REQUIRE(crossings.size() == 3);
  pf_area area;
  REQUIRE(map.get_area(crossings[1].area, area, 1) == PF_OK);
  CHECK(
      (area.material == std::string("w") && area.object == std::string("Row0") && area.cost == 3));
  CHECK((crossings[1].position.x == Approx(2) && crossings[2].position.x == Approx(3)));

  CHECK(wader.set_area_cost("material:lava", 2) == PF_BAD_ARGUMENT);
  for (const double bad : {0.0, -1.0, double{NAN}, 1e9})
    CHECK(wader.set_area_cost("material:w", bad) == PF_BAD_ARGUMENT);
  REQUIRE(wader.set_area_cost("material:w", INFINITY) == PF_OK);
  CHECK(wader.reachable(found.points[0], found.points.back()) == PF_NO_PATH);
  REQUIRE(wader.set_area_costs({}) == PF_OK);
  CHECK(find(wader, found.points[0], found.points.back()) == found);
}

}  // namespace pf::test
