#include <algorithm>
#include <map>
#include <numbers>

#include "tests/runtime/api/asking.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

constexpr double kHair = 1e-5;

MeshPoint placed(Query& query, Position position) {
  MeshPoint point;
  REQUIRE(query.place(position, 0, point) == PF_OK);
  return point;
}

Position between(Position a, Position b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share),
          std::lerp(a.height, b.height, share)};
}

std::vector<pf_mesh_triangle> triangles_of(Query& query) {
  size_t count = 0;
  REQUIRE(query.triangles({}, count) == PF_SHORT_BUFFER);
  std::vector<pf_mesh_triangle> triangles(count);
  REQUIRE(query.triangles(triangles, count) == PF_OK);
  return triangles;
}

double distance_to_walls(const std::vector<pf_mesh_triangle>& triangles, Position point) {
  double least = kNever;
  for (const auto& [a, b, c, face, walls] : triangles) {
    for (uint32_t bit = 1; const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) {
      const double share =
          ((point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)) /
          std::pow(span_of(from, to), 2);
      if ((walls & bit) != 0)
        least = std::min(least, span_of(point, between(from, to, std::clamp(share, 0.0, 1.0))));
      bit *= 2;
    }
  }
  return least;
}

double ramp_height(Position point) { return point.x / 8 + point.y / 16; }

// Random tiles on a slope. Odd seeds close a few faces.
struct Slope {
  explicit Slope(uint32_t seed) : random(seed), tiles(random_tiles(seed)) {
    for (Tile& tile : tiles) {
      for (Position& corner : tile) corner.height = ramp_height(corner);
    }
    compiler::MeshMap source = mesh_of(tiles);
    map = build(source);
    world = world_for(map);
    for (uint32_t count = 0; count < seed % 2 * 3; ++count) {
      const uint32_t closed = source.faces[random.below(source.faces.size())].source;
      REQUIRE(world.set_face(closed, false) == PF_OK);
      std::erase_if(source.faces, [&](const auto& face) { return face.source == closed; });
    }
    REQUIRE(world.commit() == PF_OK);
    tiles = tiles_of(source);
    query = query_for(map, {.world = world.get()});
  }

  Position inside() { return point_inside(tiles[random.below(tiles.size())]); }
  void check_on_ground(const MeshPoint& point) {
    CHECK(std::abs(point.position.height - ramp_height(point.position)) < kHair);
    CHECK(query.sight(point.position, point.position) == PF_OK);
  }

  Random random;
  Tiles tiles;
  Map map;
  World world;
  Query query;
};

// A ramp of twelve sectors a turn, which winds twice round a well.
Tiles spiral_ramp() {
  const auto at = [](int step, double radius) {
    const double angle = step * std::numbers::pi / 6;
    return Position{radius * std::cos(angle), radius * std::sin(angle), step / 4.0};
  };
  Tiles tiles;
  for (int step = 0; step < 24; ++step)
    tiles.push_back({at(step, 1), at(step, 6), at(step + 1, 6), at(step + 1, 1)});
  return tiles;
}

// Uneven quadrilaterals and triangles, with holes.
Tiles rough_ground(Random& random) {
  std::array<std::array<double, 13>, 13> heights{};
  for (auto& row : heights) std::ranges::generate(row, [&] { return random.fraction() * 0.6; });
  const auto at = [&](size_t x, size_t y) {
    return Position{static_cast<double>(x), static_cast<double>(y), heights[y][x]};
  };
  Tiles tiles;
  for (size_t y = 0; y < 12; ++y) {
    for (size_t x = 0; x < 12; ++x) {
      const uint32_t kind = random.below(8);
      if (kind > 3) tiles.push_back({at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)});
      if (kind <= 3 && kind > 0) tiles.push_back({at(x, y), at(x + 1, y), at(x, y + 1)});
      if (kind <= 3 && kind > 1) tiles.push_back({at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)});
    }
  }
  return tiles;
}

}  // namespace

TEST_CASE("the triangles of a world with obstacles keep to the hills, and show the new walls") {
  for (uint32_t seed = 0; seed < seeds(4); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tiles tiles = rough_ground(random);
    const Map map = build(mesh_of(tiles), {.indexes = std::set<Index>{}});
    World world = world_for(map);
    Query query = query_for(map, {.world = world.get()});
    for (uint32_t count = 0, id = 0; count < 6; ++count) {
      const Position base = point_inside(tiles[random.below(tiles.size())]);
      REQUIRE(world.add_obstacle({.base = base, .radius = 0.9}, id) == PF_OK);
    }
    REQUIRE(world.commit() == PF_OK);
    const std::vector<pf_mesh_triangle> triangles = triangles_of(query);
    for (const auto& [a, b, c, face, walls] : triangles) {
      if ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) < 1e-3) continue;
      const Position middle{(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3,
                            (a.height + b.height + c.height) / 3};
      Position ground;
      uint32_t under = 0;
      REQUIRE(query.locate(middle, kHair, &ground, &under) == PF_OK);
      CHECK(under == face);
      MeshHit wall;
      if (query.nearest_wall(placed(query, middle), 3, wall) == PF_OK)
        CHECK(std::abs(distance_to_walls(triangles, middle) - wall.distance) < kHair);
    }
  }
}

TEST_CASE("a ray stops at the first wall, and a move slides on without passing one") {
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Slope slope(seed);
    const MeshOracle oracle(slope.tiles);
    const auto triangles = triangles_of(slope.query);
    for (int trip = 0; trip < 20; ++trip) {
      const MeshPoint from = placed(slope.query, slope.inside());
      const Position target = random_position(slope.tiles, slope.random);
      MeshHit hit;
      const Status status = slope.query.raycast(from, target, hit);
      CHECK(status == (oracle.sees(from.position, target) ? PF_OK : PF_PARTIAL));
      slope.check_on_ground(hit.point);
      const double whole = span_of(from.position, target);
      CHECK(std::abs(hit.distance + span_of(hit.point.position, target) - whole) < kHair);
      if (status == PF_PARTIAL) {
        CHECK(distance_to_walls(triangles, hit.point.position) < kHair);
        CHECK(std::abs(std::hypot(hit.normal_x, hit.normal_y) - 1) < kHair);
        CHECK(hit.normal_x * (target.x - from.position.x) +
                  hit.normal_y * (target.y - from.position.y) <
              kHair);
      }

      MeshPoint moved = from;
      const Status outcome = slope.query.move(moved, target);
      slope.check_on_ground(moved);
      CHECK((outcome == PF_OK) == (span_of(moved.position, target) < kHair));
      CHECK(span_of(moved.position, target) <= span_of(hit.point.position, target) + kHair);
      CHECK(slope.query.reachable(from.position, moved.position) == PF_OK);
    }
  }
}

TEST_CASE("the nearest wall is the nearest of those that the mesh lists") {
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Slope slope(seed);
    const auto triangles = triangles_of(slope.query);
    Tiles listed;
    for (const pf_mesh_triangle& one : triangles) listed.push_back({one.a, one.b, one.c});
    CHECK(std::abs(area_of(listed) - area_of(slope.tiles)) < kHair);
    for (int trip = 0; trip < 20; ++trip) {
      const MeshPoint from = placed(slope.query, slope.inside());
      const double best = distance_to_walls(triangles, from.position);
      MeshHit hit;
      CHECK(slope.query.nearest_wall(from, best * 0.99, hit) == PF_NO_PATH);
      REQUIRE(slope.query.nearest_wall(from, kNever, hit) == PF_OK);
      CHECK(std::abs(hit.distance - best) < kHair);
      slope.check_on_ground(hit.point);
      const Position wall = hit.point.position;
      CHECK(span_of({wall.x + hit.normal_x * best, wall.y + hit.normal_y * best}, from.position) <
            kHair);
    }
  }
}

TEST_CASE("a move slides along a wall, rounds its end, and stops in a corner") {
  const Map map = build(mesh_of(tiles_from({"....", "##..", "...."})));
  Query query = query_for(map);
  MeshPoint point = placed(query, {0.5, 0.5});
  MeshHit hit;
  REQUIRE(query.raycast(point, {1.5, 1.5}, hit) == PF_PARTIAL);
  CHECK((hit.point.position == Position{1, 1} && hit.normal_x == 0 && hit.normal_y == -1));
  CHECK((query.move(point, {1.5, 2.5}) == PF_PARTIAL && point.position == Position{1.5, 1}));
  CHECK((query.move(point, {2.5, 2.5}) == PF_OK && point.position == Position{2.5, 2.5}));
  CHECK((query.move(point, {1e30, 1e30}) == PF_PARTIAL && point.position == Position{4, 3}));
  CHECK(query.move(point, {NAN, 0}) == PF_BAD_ARGUMENT);
  CHECK(query.nearest_wall(point, -1, hit) == PF_BAD_ARGUMENT);
}

TEST_CASE(
    "a kept point survives any hint and any commit, and walls include a closed face's margin") {
  const Map map = build(mesh_of(tiles_from({".....", ".....", "....."})), {.radius = 0.25});
  World world = world_for(map);
  Query query = query_for(map, {.world = world.get()});
  const MeshPoint left = placed(query, {0.5, 1.5});
  MeshPoint middle = placed(query, {2.5, 1.5});
  uint32_t face = 0;
  REQUIRE(query.locate(middle.position, 0, nullptr, &face) == PF_OK);
  REQUIRE((world.set_face(face, false) == PF_OK && world.commit() == PF_OK));
  for (const uint32_t hint : {left.hint, middle.hint, 20U, UINT32_MAX}) {
    MeshHit hit;
    REQUIRE(query.raycast({left.position, hint}, {4.5, 1.5}, hit) == PF_PARTIAL);
    CHECK(std::abs(hit.distance - 1.25) < 1e-3);
  }
  CHECK(query.move(middle, {4.5, 1.5}) == PF_START_BLOCKED);
  REQUIRE(query.place(middle.position, 1, middle) == PF_OK);
  CHECK(std::abs(span_of(middle.position, {2.5, 1.5}) - 0.75) < 1e-3);
  middle.position = {9, 9};
  CHECK(query.move(middle, {4.5, 1.5}) == PF_OUT_OF_BOUNDS);
}

TEST_CASE("a move gets round a corner that it clips by a rounding error") {
  // A spike of wall comes in from the left, with its tip at 6,1.
  const Map map = build(mesh_of({{{0, 0}, {9, 0}, {6, 1}, {0, 1}},
                                 {{9, 0}, {9, 3}, {6, 1}},
                                 {{6, 1}, {9, 3}, {0, 3}, {0, 2}}}));
  Query query = query_for(map);
  MeshPoint point = placed(query, {6 - 2e-7, 1});
  REQUIRE(point.position.x < 6);
  CHECK(query.move(point, {5, 2}) == PF_OK);
  point = placed(query, {6.5 - 2e-7, 0.5});
  CHECK(query.move(point, {5 - 2e-7, 2}) == PF_OK);
  point = placed(query, {6.4, 0.5});
  CHECK(query.move(point, {4.9, 2}) == PF_PARTIAL);
}

TEST_CASE("an agent keeps to its floor all the way up a spiral") {
  const Map map = build(mesh_of(spiral_ramp()));
  Query query = query_for(map);
  MeshPoint point = placed(query, {3, 0.1, 0});
  for (int step = 1; step < 24; ++step) {
    const double angle = step * std::numbers::pi / 6;
    const Position target{3 * std::cos(angle), 3 * std::sin(angle), -50};
    MeshHit hit;
    REQUIRE(query.raycast(point, target, hit) == PF_OK);
    REQUIRE(query.move(point, target) == PF_OK);
    CHECK(std::abs(point.position.height - step / 4.0) < 1e-3);
    CHECK(std::abs(hit.point.position.height - step / 4.0) < 1e-3);
    double height = 0;
    REQUIRE(query.height({target.x, target.y, step / 4.0 + 0.5}, height) == PF_OK);
    CHECK(std::abs(height - step / 4.0) < 1e-3);
    MeshPoint near;
    REQUIRE(query.random_point(point, 1.5, static_cast<uint64_t>(step), near) == PF_OK);
    CHECK(std::abs(near.position.height - point.position.height) < 0.6);
  }
}

TEST_CASE("random points are even over the ground that can be reached") {
  // The room on the right is reached by a link, and the one beyond it not at all.
  const Map map = build(mesh_of(tiles_from({"....#.#.", "###.####", "....####"})),
                        {.links = {{{3.5, 0.5}, {5.5, 0.5}, 1}}});
  Query query = query_for(map);
  const MeshPoint from = placed(query, {0.5, 0.5});
  std::map<std::pair<int, int>, int> anywhere;
  int in_first_tile = 0;
  for (uint64_t seed = 0; seed < 4000; ++seed) {
    MeshPoint point;
    MeshPoint again;
    REQUIRE(query.random_point(from, kNever, seed, point) == PF_OK);
    ++anywhere[{point.position.x, point.position.y}];
    // The last row is within the radius, but the way there is not.
    REQUIRE(query.random_point(from, 2, seed, point) == PF_OK);
    REQUIRE(query.random_point(from, 2, seed, again) == PF_OK);
    REQUIRE((point.position == again.position && point.position.y <= 1));
    REQUIRE(span_of(point.position, from.position) <= 2);
    in_first_tile += point.position.x < 1 ? 1 : 0;
  }
  CHECK(anywhere.size() == 10);
  for (const auto& [tile, count] : anywhere) CHECK(std::abs(count - 400) < 80);
  CHECK(std::abs(in_first_tile - 4000 / 2.479) < 120);
}

TEST_CASE("a path that follows the ground stays within the tolerance of it") {
  for (uint32_t seed = 0; seed < seeds(8); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tiles tiles = rough_ground(random);
    const Map map = build(mesh_of(tiles));
    World world = world_for(map);
    if (seed % 2 == 1) REQUIRE((world.set_face(60, false) == PF_OK && world.commit() == PF_OK));
    Query query = query_for(map, {.world = world.get()});
    const double tolerance = seed < 4 ? PF_GROUND_TOLERANCE : 0;
    if (tolerance == 0) REQUIRE(query.set_ground_tolerance(0) == PF_OK);
    for (int trip = 0; trip < 20; ++trip) {
      const Position start = random_position(tiles, random);
      const Position goal = random_position(tiles, random);
      const Found plain = find(query, start, goal);
      const Found followed = find(query, start, goal, PF_FOLLOW_GROUND);
      REQUIRE((followed.status == plain.status && followed.cost == plain.cost));
      if (plain.status != PF_OK) continue;
      CHECK(query.walkable(followed.points) == PF_OK);
      double length = 0;
      for (size_t leg = 1; leg < followed.points.size(); ++leg) {
        length += span_of(followed.points[leg - 1], followed.points[leg]);
        for (int tenth = 0; tenth <= 10; ++tenth) {
          const Position at = between(followed.points[leg - 1], followed.points[leg], tenth / 10.0);
          double height = 0;
          REQUIRE(query.height(at, height) == PF_OK);
          CHECK(std::abs(height - at.height) <= tolerance + kHair);
        }
      }
      CHECK(std::abs(length - plain.cost) < kHair);
    }
  }
}

TEST_CASE("following the ground marks both sides of a step, and renumbers the links") {
  const Tiles tiles{rectangle(0, 0, 2, 1), rectangle(2, 0, 4, 1, 0.2), rectangle(6, 0, 8, 1, 1)};
  const Map map = build(mesh_of(tiles), {.links = {{{3, 0.5, 0.2}, {7, 0.5, 1}, 1}}});
  Query query = query_for(map);
  const Found found = find<Position>(query, {1, 0.5}, {7.5, 0.5, 1}, PF_FOLLOW_GROUND);
  const std::vector<Position> points{{1, 0.5, 0},   {2, 0.5, 0}, {2, 0.5, 0.2},
                                     {3, 0.5, 0.2}, {7, 0.5, 1}, {7.5, 0.5, 1}};
  CHECK(found.points == points);
  CHECK(found.links == std::vector<pf_link_use>{{4, 0}});

  std::array<pf_vector, 6> vectors{};
  Path path;
  const YUp nav(query);
  CHECK(nav.path({1, 0, 0.5F}, {7.5F, 1, 0.5F}, vectors, path, PF_FOLLOW_GROUND) == PF_OK);
  CHECK((path.count == 6 && vectors[2].x == 2 && vectors[2].y == 0.2F && vectors[2].z == 0.5F));
  CHECK(nav.finish(std::span(vectors).first(5), path) == PF_SHORT_BUFFER);
  CHECK(nav.path({1, 0, 0.5F}, {5, 0, 0.5F}, vectors, path) == PF_GOAL_BLOCKED);
}

}  // namespace pf::test
