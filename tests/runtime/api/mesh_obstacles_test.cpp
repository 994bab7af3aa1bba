#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "tests/runtime/api/asking.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

using doctest::Approx;

// An obstacle, and the hole that a source file would have in its place.
struct Prop {
  pf_obstacle obstacle;
  std::vector<pf_offset> corners;

  pf_obstacle described() const {
    pf_obstacle whole = obstacle;
    whole.corners = corners.data();
    whole.corner_count = corners.size();
    return whole;
  }
  std::string hole() const {
    const double angle = std::atan2(obstacle.heading.y, obstacle.heading.x);
    std::string text = std::to_string(corners.size());
    for (const auto [x, y] : corners) {
      text +=
          fmt::format(" {:.9f} {:.9f}", obstacle.base.x + x * std::cos(angle) - y * std::sin(angle),
                      obstacle.base.y + x * std::sin(angle) + y * std::cos(angle));
    }
    return text + "\n";
  }
};

Prop crate(Position base, pf_offset half, pf_offset heading = {}) {
  return {{.shape = PF_BOX, .base = base, .heading = heading, .height = 1, .half_size = half},
          {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}};
}

Prop barrel(Position base, double radius, double height = 1) {
  Prop prop{{.base = base, .height = height, .radius = radius}};
  for (int corner = 0; corner < 16; ++corner) {
    const double angle = (2 * corner + 1) * std::numbers::pi / 16;
    const double reach = radius / std::cos(std::numbers::pi / 16);
    prop.corners.push_back({reach * std::cos(angle), reach * std::sin(angle)});
  }
  return prop;
}

// In a yard 40 wide. Aligned ones share corners and sides with each other and with the mesh.
Prop random_prop(Random& random, bool is_aligned, bool may_be_round = true) {
  const auto number = [&](double least, double most) {
    const double value = std::lerp(least, most, random.fraction());
    return is_aligned ? std::ceil(value) + 0.0 : value;
  };
  const Position base{number(-1, 41), number(-1, 41)};
  const pf_offset heading{number(-1, 1), is_aligned ? 0 : number(-1, 1)};
  const uint32_t kind = random.below(may_be_round ? 3 : 2);
  if (kind == 0) return crate(base, {number(0.1, 5), number(0.1, 2)}, heading);
  if (kind == 2) return barrel(base, number(0.2, 3));
  Prop wedge{{.shape = PF_OUTLINE, .base = base, .heading = heading, .height = 1},
             {{0, 0}, {number(1, 4), 0}, {0, number(1, 4)}}};
  if (random.below(2) == 0) std::ranges::reverse(wedge.corners);
  return wedge;
}

Map yard_with(const std::vector<Prop>& props, double radius = 0, std::set<Index> indexes = {}) {
  std::string text = fmt::format("polygon 1\n1 {}\n4 0 0 40 0 40 40 0 40\n", props.size());
  for (const Prop& prop : props) text += prop.hole();
  return build(import_text("yard.poly", text), {.indexes = indexes, .radius = radius});
}

uint32_t put(World& world, const Prop& prop) {
  uint32_t id = 0;
  REQUIRE(world.add_obstacle(prop.described(), id) == PF_OK);
  return id;
}

struct Yard {
  explicit Yard(Map made) : map(std::move(made)) {}

  Found<Position> walk(Position start, Position goal, uint32_t flags = 0) {
    REQUIRE(world.commit() == PF_OK);
    return find(query, start, goal, flags);
  }

  Map map;
  World world = world_for(map);
  Query query = query_for(map, {.world = world.get()});
};

Position anywhere_in_yard(Random& random) {
  return {40 * random.fraction(), 40 * random.fraction()};
}

std::vector<Prop> random_props(Random& random, size_t count, bool is_aligned,
                               bool may_be_round = true) {
  std::vector<Prop> props;
  while (props.size() < count) props.push_back(random_prop(random, is_aligned, may_be_round));
  return props;
}

Map two_floors() { return build(mesh_of({rectangle(0, 0, 20, 20), rectangle(0, 8, 20, 12, 3)})); }

}  // namespace

TEST_CASE("obstacles give the answers of a fresh build with the same holes") {
  for (uint32_t seed = 0; seed < seeds(24); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_aligned = seed % 2 == 1;
    const double radius = seed % 3 == 0 ? 0.37 : 0;
    std::vector<Prop> props = random_props(random, seed % 12, is_aligned, radius == 0);
    Yard yard(yard_with(props, radius, {Index::kHierarchy}));
    for (const Prop& prop : random_props(random, 30, is_aligned, radius == 0)) {
      put(yard.world, props.emplace_back(prop));
      if (random.below(3) == 0) REQUIRE(yard.world.commit() == PF_OK);
    }
    const Map holed = yard_with(props, radius);
    Query fresh = query_for(holed);
    // A corner that just touches another hole's side is no corner in a fresh build. Here it is
    // still rounded, by a polygon that stands up to 2% of the radius proud of that side's margin.
    const double allowed = is_aligned ? 1e-4 + radius / 50 : 1e-4;
    for (int trip = 0; trip < 150; ++trip) {
      const Position start = anywhere_in_yard(random);
      const Position goal = anywhere_in_yard(random);
      const Found found = yard.walk(start, goal);
      const double best = find(fresh, start, goal).cost;
      CHECK((found.cost == best || std::abs(found.cost - best) < allowed));
      CHECK(yard.query.reachable(start, goal) == found.status);
      if (found.status != PF_OK) continue;
      CHECK(yard.query.walkable(found.points) == PF_OK);
      CHECK((yard.query.sight(start, goal) == PF_OK) == (found.points.size() == 2));
    }
  }
}

TEST_CASE("an obstacle that is alone on its faces leaves just the ground that a hole would") {
  const auto area_of = [](Query& query) {
    size_t count = 0;
    query.triangles({}, count);
    std::vector<pf_mesh_triangle> triangles(count);
    REQUIRE(query.triangles(triangles, count) == PF_OK);
    double twice = 0;
    for (const auto& [a, b, c, face, walls] : triangles) {
      const double own = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
      CHECK(own > -1e-9);
      twice += own;
      Position middle{(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
      uint32_t under = face;
      if (own > 1e-3) REQUIRE(query.locate(middle, 0, &middle, &under) == PF_OK);
      CHECK(under == face);
    }
    return twice / 2;
  };
  for (uint32_t seed = 0; seed < seeds(120); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<Prop> props = random_props(random, seed % 6, seed % 4 == 0);
    Yard yard(yard_with(props));
    put(yard.world, props.emplace_back(random_prop(random, seed % 4 == 0)));
    const Map holed = yard_with(props);
    Query fresh = query_for(holed);
    const Position centre = props.back().obstacle.base;
    for (int trip = 0; trip < 20; ++trip) {
      const Position start = anywhere_in_yard(random);
      const Position goal{centre.x + (centre.x - start.x) / 3, centre.y + (centre.y - start.y) / 3};
      const double cost = yard.walk(start, goal).cost;
      const double best = find(fresh, start, goal).cost;
      CHECK((cost == best || std::abs(cost - best) < 1e-4));
    }
    CHECK(std::abs(area_of(yard.query) - area_of(fresh)) < 1e-3);
  }
}

TEST_CASE("paths depend only on the obstacles that are there now, and survive a save") {
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_aligned = seed % 2 == 1;
    Yard played(yard_with(random_props(random, 10, is_aligned), seed % 3 * 0.25));
    Query untouched = query_for(played.map);
    std::vector<uint32_t> ids;
    for (int edit = 0; edit < 150; ++edit) {
      const Prop prop = random_prop(random, is_aligned);
      const uint32_t kind = ids.size() < 20 ? 0 : random.below(3);
      if (kind == 0) ids.push_back(put(played.world, prop));
      std::swap(ids.back(), ids[random.below(ids.size())]);
      if (kind == 1) REQUIRE(played.world.move_obstacle(ids.back(), prop.obstacle.base) == PF_OK);
      if (kind == 2) REQUIRE(played.world.remove_obstacle(ids.back()) == PF_OK);
      if (kind == 2) ids.pop_back();
      REQUIRE(played.world.commit() == PF_OK);
    }
    World loaded = world_for(played.map);
    put(loaded, crate({20, 20}, {9, 9}));
    REQUIRE(loaded.load(saved(played.world)) == PF_OK);
    REQUIRE(loaded.commit() == PF_OK);
    CHECK(saved(loaded) == saved(played.world));
    Query again = query_for(played.map, {.world = loaded.get()});
    for (Query* same : {&again, &untouched}) {
      for (int trip = 0; trip < 60; ++trip) {
        const Position start = anywhere_in_yard(random);
        const Position goal = anywhere_in_yard(random);
        CHECK(played.walk(start, goal, PF_CLOSEST) == find(*same, start, goal, PF_CLOSEST));
        CHECK(played.query.reachable(start, goal) == same->reachable(start, goal));
      }
      // One stays, in a corner that no trip can need, so that the world's own mesh answers.
      for (; !ids.empty(); ids.pop_back())
        REQUIRE(played.world.remove_obstacle(ids.back()) == PF_OK);
      put(played.world, crate({0, 0}, {0.001, 0.001}));
    }
  }
}

TEST_CASE("an obstacle carves only the floors that it reaches") {
  const auto crosses = [](const Prop& prop, double floor) {
    Yard yard(two_floors());
    put(yard.world, prop);
    return yard.walk({1, 10, floor}, {19, 10, floor}).cost == 18;
  };
  for (const double height : {0.0, 1.0, 3.0}) {
    CAPTURE(height);
    CHECK((!crosses(barrel({10, 10, 0}, 1, height), 0) &&
           crosses(barrel({10, 10, 0}, 1, height), 3)));
    CHECK((crosses(barrel({10, 10, 3.2}, 1, height), 0) &&
           !crosses(barrel({10, 10, 3.2}, 1, height), 3)));
  }
  CHECK((!crosses(barrel({10, 10, 0}, 1, 4), 0) && !crosses(barrel({10, 10, 0}, 1, 4), 3)));
  CHECK(crosses(barrel({10, 10, 3}, 1, 50), 0));
  CHECK(crosses(barrel({10, 10, 9}, 1, 2), 3));
}

TEST_CASE("rays, moves and locating follow obstacles") {
  Yard yard(two_floors());
  put(yard.world, crate({10, 10, 3}, {1, 3}));
  CHECK(yard.walk({10, 10, 3}, {1, 10, 3}).status == PF_START_BLOCKED);
  CHECK(yard.walk({9.5, 10, 3}, {1, 10, 3}, PF_STEP_OUT).cost == Approx(8.5).epsilon(0.2));
  CHECK(yard.walk({1, 10, 3}, {19, 10, 3}).status == PF_NO_PATH);
  Position nearest;
  uint32_t face = 0;
  REQUIRE(yard.query.locate({10.5, 10, 3}, 2, &nearest, &face) == PF_OK);
  CHECK((nearest == Position{11, 10, 3} && face == 2));
  MeshPoint feet;
  MeshHit hit;
  REQUIRE(yard.query.place({5, 10, 3}, 0, feet) == PF_OK);
  CHECK(yard.query.raycast(feet, {19, 10, 3}, hit) == PF_PARTIAL);
  CHECK((hit.distance == Approx(4) && hit.normal_x == Approx(-1)));
  CHECK(yard.query.move(feet, {19, 11, 3}) == PF_PARTIAL);
  CHECK(
      (feet.position.x == Approx(9) && feet.position.y == Approx(11) && feet.position.height == 3));
  put(yard.world, barrel({9, 11, 3}, 0.5));
  REQUIRE(yard.world.commit() == PF_OK);
  CHECK(yard.query.move(feet, {1, 11, 3}) == PF_START_BLOCKED);
}

TEST_CASE("odd obstacles give a right answer or a status") {
  Yard yard(build(mesh_of(tiles_from({"....", ".#..", "....", "####", "...."}))));
  const Position start{0.5, 0.5};
  const Position goal{3.5, 0.5};
  const auto cost_with = [&](const Prop& prop) {
    const uint32_t id = put(yard.world, prop);
    const double cost = yard.walk(start, goal).cost;
    REQUIRE(yard.world.remove_obstacle(id) == PF_OK);
    return cost;
  };
  CHECK(cost_with(barrel({2, 1}, 0.25)) == 3);           // On a vertex.
  CHECK(cost_with(crate({1.5, 1.5}, {0.5, 0.5})) == 3);  // Along edges, in a hole.
  CHECK(cost_with(crate({1.5, 0.5}, {0.5, 0.5})) ==
        Approx(std::hypot(0.5, 1.5) + 1 + std::hypot(1.5, 1.5)));
  CHECK(cost_with(crate({2.5, 0.5}, {0.5, 0.5})) ==
        Approx(std::hypot(0.5, 1.5) + 1 + std::hypot(1, 1) +
               std::hypot(0.5, 0.5)));  // Touches the hole at a point.
  CHECK(cost_with(crate({2.5, 1}, {1e-12, 50})) == kNever);
  CHECK(cost_with(barrel({2, 0.5}, 1e-12)) == Approx(3));
  CHECK(cost_with(barrel({1e14, -1e14}, 5)) == 3);
  CHECK(cost_with(barrel({0, 0}, 1e14)) == kNever);

  uint32_t id = 0;
  for (const double bad : {0.0, -1.0, double{NAN}, kNever, 1e300}) {
    CHECK(yard.world.add_obstacle(barrel({1, 1}, bad).described(), id) == PF_BAD_ARGUMENT);
    CHECK(yard.world.add_obstacle(crate({1, 1}, {1, bad}).described(), id) == PF_BAD_ARGUMENT);
  }
  const std::vector<std::vector<pf_offset>> outlines{
      {}, {{0, 0}, {1, 1}, {2, 2}}, {{0, 0}, {4, 0}, {1, 1}, {0, 4}}, {{0, 0}, {1, 0}, {0, NAN}}};
  for (const std::vector<pf_offset>& corners : outlines)
    CHECK(yard.world.add_obstacle(Prop{{.shape = PF_OUTLINE}, corners}.described(), id) ==
          PF_BAD_ARGUMENT);
  CHECK(yard.world.add_obstacle(barrel({1, 1, NAN}, 1).described(), id) == PF_BAD_ARGUMENT);
  CHECK(yard.world.add_obstacle(barrel({1, 1}, 1, -1).described(), id) == PF_BAD_ARGUMENT);
  CHECK(yard.world.remove_obstacle(0) == PF_BAD_ARGUMENT);
  CHECK(yard.world.move_obstacle(put(yard.world, barrel({9, 9}, 1)), {NAN, 0}) == PF_BAD_ARGUMENT);
  CHECK(yard.walk(start, goal).cost == 3);
}

TEST_CASE("links that are added in play cost what baked ones do, and an index finds them") {
  uint32_t routed = 0;
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tiles tiles = random_tiles(seed);
    std::vector<compiler::Link> links;
    while (links.size() < 1 + seed % 12 * 2) {
      links.push_back({point_inside(tiles[random.below(tiles.size())]),
                       point_inside(tiles[random.below(tiles.size())]), 6 * random.fraction(),
                       random.below(3) == 0});
    }
    const size_t baked = seed % 3;
    const Index index_used = seed % 2 == 0 ? Index::kLabels : Index::kHierarchy;
    Yard yard(build(mesh_of(tiles),
                    {.indexes = std::set{index_used},
                     .links = {links.begin(), links.begin() + static_cast<ptrdiff_t>(baked)}}));
    for (size_t index = baked; index < links.size(); ++index) {
      uint32_t id = 0;
      const auto& [from, to, cost, one_way] = links[index];
      REQUIRE(yard.world.add_mesh_link({from, to, cost, one_way ? 1 : 0}, id) == PF_OK);
      CHECK(id == index);
    }
    REQUIRE(yard.world.commit() == PF_OK);
    REQUIRE(yard.world.load(saved(yard.world)) == PF_OK);
    const Map whole = build(mesh_of(tiles), {.indexes = std::set<Index>{}, .links = links});
    Query fresh = query_for(whole);
    Query indexed = query_for(
        yard.map, {.world = yard.world.get(), .method = seed % 2 == 0 ? PF_LABELS : PF_CH});
    for (int trip = 0; trip < 60; ++trip) {
      const Position start = random_position(tiles, random);
      const Position goal = random_position(tiles, random);
      const Found best = find(fresh, start, goal);
      const Found found = yard.walk(start, goal);
      CHECK(yard.query.reachable(start, goal) == best.status);
      CHECK((found.cost == best.cost || found.cost == Approx(best.cost)));
      CHECK(yard.query.walkable(found.points) == PF_OK);
      const Found named = find(indexed, start, goal);
      if (named.status != PF_OK) continue;
      CHECK(named == found);
      routed += indexed.report().link_count > 0 && baked == 0 ? 1 : 0;
    }
  }
  CHECK(routed > seeds(30));
}

TEST_CASE("a link's end moves out of an obstacle's margin, and is blocked under the obstacle") {
  Yard yard(build(mesh_of({rectangle(0, 0, 10, 10), rectangle(20, 0, 30, 10)}), {.radius = 0.5}));
  uint32_t link = 0;
  CHECK(yard.world.add_mesh_link({{15, 5}, {25, 5}, 1}, link) == PF_START_BLOCKED);
  CHECK(yard.world.add_mesh_link({{5, 5}, {25, 5}, NAN}, link) == PF_BAD_ARGUMENT);
  REQUIRE(yard.world.add_mesh_link({{5, 5}, {25, 5}, 1}, link) == PF_OK);
  const uint32_t id = put(yard.world, crate({6.25, 5}, {1, 1}));
  CHECK(yard.walk({2, 5}, {25, 5}).cost == Approx(2.75 + 1));
  REQUIRE(yard.world.move_obstacle(id, {5.9, 5}) == PF_OK);
  CHECK(yard.walk({2, 5}, {25, 5}).status == PF_NO_PATH);
  REQUIRE(yard.world.remove_obstacle(id) == PF_OK);
  CHECK(yard.walk({2, 5}, {25, 5}).cost == Approx(4));
  REQUIRE(yard.world.remove_mesh_link(link) == PF_OK);
  CHECK(yard.walk({2, 5}, {25, 5}).status == PF_NO_PATH);
}

TEST_CASE("a commit that runs out of memory changes nothing, and queries grow with the mesh") {
  struct Ration {
    size_t left = SIZE_MAX;
  } ration;
  const pf_allocator rationed{[](void* user, size_t bytes) {
                                size_t& left = static_cast<Ration*>(user)->left;
                                return left == 0 ? nullptr : (--left, std::malloc(bytes));
                              },
                              [](void*, void* memory, size_t) { std::free(memory); }, &ration};
  Random random(5);
  const Map map = yard_with(random_props(random, 3, false), 0.1);
  World world;
  REQUIRE(world.create(map, rationed) == PF_OK);
  Query query = query_for(map, {.allocator = rationed, .world = world.get()});
  int failures = 0;
  for (int round = 0; round < 8; ++round) {
    std::vector<std::array<Position, 2>> trips(10);
    for (auto& trip : trips) trip = {anywhere_in_yard(random), anywhere_in_yard(random)};
    const auto answers = [&](Query& asked) {
      std::vector<Found<Position>> all;
      all.reserve(trips.size());
      for (const auto& [start, goal] : trips) all.push_back(find(asked, start, goal));
      return all;
    };
    const auto before = answers(query);
    ration.left = SIZE_MAX;
    uint32_t link = 0;
    for (int count = 0; count < 6 * round + 1; ++count) {
      put(world, barrel(anywhere_in_yard(random), 0.3));
      (void)world.add_mesh_link({anywhere_in_yard(random), anywhere_in_yard(random), 9}, link);
    }
    for (size_t allowed = 0; ration.left = allowed, world.commit() != PF_OK; ++failures) {
      REQUIRE(pf_world_commit_count(world.get()) == static_cast<uint64_t>(round));
      ration.left = 0;
      REQUIRE(answers(query) == before);
      allowed += failures % 2;
    }
    ration.left = 0;
    World loaded = world_for(map);
    REQUIRE((loaded.load(saved(world)) == PF_OK && loaded.commit() == PF_OK));
    Query fresh = query_for(map, {.world = loaded.get()});
    REQUIRE(answers(query) == answers(fresh));
  }
  CHECK(failures > 20);
}

}  // namespace pf::test
