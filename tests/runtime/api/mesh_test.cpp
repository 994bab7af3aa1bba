#include <algorithm>

#include "tests/runtime/api/asking.hpp"
#include "tests/runtime/api/batches.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

bool is_near(double a, double b) { return a == b || std::abs(a - b) < 1e-5; }

// Closes a few faces in `world`, and returns the tiles that stay open.
Tiles close_some(const compiler::MeshMap& source, World& world, Random& random) {
  std::set<uint32_t> closed;
  for (int count = 0; count < 3; ++count) {
    const uint32_t face = source.faces[random.below(source.faces.size())].source;
    closed.insert(face);
    REQUIRE(world.set_face(face, false) == PF_OK);
  }
  REQUIRE(world.commit() == PF_OK);
  compiler::MeshMap rest = source;
  std::erase_if(rest.faces, [&](const auto& face) { return closed.contains(face.source); });
  return tiles_of(rest);
}

void check_trip(Query& query, const MeshOracle& oracle, const Tiles& tiles, Position start,
                Position goal, double best) {
  const Found found = find(query, start, goal);
  CHECK(is_near(found.cost, best));
  check_shorter_answers(query, start, goal, found);
  if (found.status == PF_OK) CHECK(query.walkable(found.points) == PF_OK);
  if (!oracle.holds(start) || best < kNever) return;

  const Found partial = find(query, start, goal, PF_CLOSEST);
  REQUIRE(partial.status == PF_PARTIAL);
  CHECK(query.walkable(partial.points) == PF_OK);
  for (const Tile& tile : tiles) {
    for (const Position corner : tile) {
      if (span_of(corner, goal) < span_of(partial.points.back(), goal) - 1e-5)
        CHECK(!oracle.distance(start, corner));
    }
  }
}

Map two_rooms() {
  return build(mesh_of(tiles_from({"...#.", "..##."})), {.links = {{{2.5, 0.5}, {4.5, 0.5}, 3}}});
}

}  // namespace

TEST_CASE("among many pillars, the indexes agree with a plain search on short trips and long") {
  Random random(1);
  std::vector<std::string> rows(70, std::string(70, '.'));
  for (std::string& row : rows) {
    for (char& tile : row) tile = random.below(9) == 0 ? '#' : '.';
  }
  const Tiles tiles = tiles_from(rows);
  const Map map = build(mesh_of(tiles));
  Query plain = query_for(map, {.method = PF_POLYANYA});
  Queries queries = queries_for(map, {});
  for (int trip = 0; trip < 300; ++trip) {
    CAPTURE(trip);
    const Position start = random_position(tiles, random);
    const Position goal = trip % 3 == 0 ? random_position(tiles, random)
                                        : Position{start.x + 3.25, start.y + random.below(4)};
    const Found best = find(plain, start, goal);
    for (auto& [method, query] : queries) {
      const Found found = find(query, start, goal);
      CHECK((found.status == best.status && is_near(found.cost, best.cost)));
      if (found.status == PF_OK) CHECK(query.walkable(found.points) == PF_OK);
    }
  }
}

TEST_CASE("a mesh's paths and targets are exact, as built and with faces closed") {
  for (uint32_t seed = 0; seed < seeds(16); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tiles tiles = random_tiles(seed);
    const compiler::MeshMap source = mesh_of(tiles);
    const Map map = build(source);
    World world = world_for(map);
    const bool edited = seed % 2 == 1;
    const Tiles open = edited ? close_some(source, world, random) : tiles;
    const MeshOracle oracle(open);
    std::vector<Position> goals(6);
    for (Position& goal : goals) goal = random_position(tiles, random);
    for (auto& [method, query] : queries_for(map, {.world = world.get()})) {
      CAPTURE(name_of(method));
      check_batches<Position>(query, random, PF_CLOSEST | PF_STEP_OUT,
                              [&] { return random_position(tiles, random); });
    }
    for (int trip = 0; trip < 3; ++trip) {
      const Position start = random_position(tiles, random);
      std::vector<double> best(goals.size());
      std::ranges::transform(goals, best.begin(), [&](Position goal) {
        return oracle.distance(start, goal).value_or(kNever);
      });
      for (const Method method : methods_of(map)) {
        if (edited && is_baked(method)) continue;
        CAPTURE(name_of(method));
        Query query = query_for(map, {.world = world.get(), .method = method});
        Targets targets;
        REQUIRE(targets.create(query, goals) == PF_OK);
        check_targets(query, targets, start, best);
        for (size_t goal = 0; goal < goals.size(); ++goal)
          check_trip(query, oracle, open, start, goals[goal], best[goal]);
      }
    }
  }
}

TEST_CASE("a mesh path steps out of a wall, marks its link, and follows the world") {
  const Map map = two_rooms();
  World world = world_for(map);
  Query query = query_for(map, {.world = world.get()});
  const Found found = find<Position>(query, {2.5, 1.25}, {4.5, 1.5}, PF_STEP_OUT);
  CHECK(is_near(found.cost, 0.25 + 0.5 + 3 + 1));
  REQUIRE(found.links.size() == 1);
  CHECK(found.points[found.links[0].point] == Position{4.5, 0.5});

  REQUIRE(query.begin(Position{0.5, 0.5}, {4.5, 1.5}) == PF_IN_PROGRESS);
  REQUIRE(world.set_link(0, false) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  CHECK(query.advance(1000) == PF_NO_PATH);
  CHECK(query.reachable(Position{0.5, 0.5}, {4.5, 1.5}) == PF_NO_PATH);
  Query labels = query_for(map, {.world = world.get(), .method = PF_LABELS});
  CHECK(find<Position>(labels, {0.5, 0.5}, {4.5, 1.5}).status == PF_NO_PATH);
}

TEST_CASE("a position that is not a number is off the mesh") {
  const Map map = two_rooms();
  Query query = query_for(map);
  for (const double odd : {double{NAN}, kNever, -1e300}) {
    CHECK(find<Position>(query, {odd, 0.5}, {0.5, 0.5}, PF_STEP_OUT).status == PF_OUT_OF_BOUNDS);
    CHECK(find<Position>(query, {0.5, 0.5}, {0.5, odd}).status == PF_OUT_OF_BOUNDS);
    const Status closest = find<Position>(query, {0.5, 0.5}, {0.5, odd}, PF_CLOSEST).status;
    CHECK((closest == PF_OUT_OF_BOUNDS || (closest == PF_PARTIAL && std::isfinite(odd))));
    CHECK(query.locate({odd, odd}, 1, nullptr) == PF_NO_PATH);
  }
}

TEST_CASE("a mesh world loads what it saved, and nothing else") {
  const Map map = two_rooms();
  World world = world_for(map);
  uint32_t face = 0;
  REQUIRE(query_for(map).locate({1.5, 0.5}, 0, nullptr, &face) == PF_OK);
  REQUIRE((world.set_face(face, false) == PF_OK && world.set_link(0, false) == PF_OK));
  REQUIRE(world.commit() == PF_OK);
  std::vector<std::byte> bytes = saved(world);

  World other = world_for(map);
  REQUIRE(other.set_face(face + 1, false) == PF_OK);
  REQUIRE((other.load(bytes) == PF_OK && other.commit() == PF_OK));
  std::array<pf_edit, 2> edits{};
  size_t count = 0;
  REQUIRE((other.list_edits(edits, count) == PF_OK && count == 2));
  CHECK((edits[0].kind == PF_EDIT_FACE && edits[0].index == face && edits[1].kind == PF_EDIT_LINK));

  for (const Map& wrong : {build(mesh_of(tiles_from({"...#.", "..##."}))), build(grid_from({"."}))})
    CHECK(world_for(wrong).load(bytes) == PF_WRONG_MAP);
  CHECK(other.load(std::span(bytes).first(bytes.size() - 1)) == PF_TRUNCATED);
  bytes[24] ^= std::byte{1};
  CHECK(other.load(bytes) == PF_DAMAGED);
  REQUIRE(other.commit() == PF_OK);
  CHECK(saved(other) == saved(world));
}

TEST_CASE("a world closes every face that the source has, and no other") {
  const Tiles tiles{rectangle(0, 0, 5, 5), rectangle(5, 0, 5.3, 5)};
  const Map map = build(mesh_of(tiles), {.radius = 0.5});
  World world = world_for(map);
  CHECK(world.set_face(0, false) == PF_BAD_ARGUMENT);
  CHECK(world.set_face(3, false) == PF_BAD_ARGUMENT);
  // The radius left nothing of this face, but closing it still moves the wall.
  REQUIRE((world.set_face(2, false) == PF_OK && world.commit() == PF_OK));
  Query query = query_for(map, {.world = world.get()});
  CHECK(find<Position>(query, {1, 1}, {4.4, 1}).status == PF_OK);
  CHECK(find<Position>(query, {1, 1}, {4.7, 1}).status == PF_GOAL_BLOCKED);

  const Map from_zero =
      build(import_text("a.mesh", "mesh 2 3 1  0 0 1 0  1 0 1 0  0 1 1 0  3 0 1 2 -1 -1 -1"));
  CHECK(world_for(from_zero).set_face(0, false) == PF_OK);
}

TEST_CASE("a goal that is shut off on uneven ground has no path, at the default capacity") {
  constexpr int kSide = 60;
  Tiles tiles;
  const auto at = [](int x, int y) {
    return Position{x * 1.0, y * 1.0, (x * x + y * y) % 7 / 40.0};
  };
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      tiles.push_back({at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)});
    }
  }
  const Map map = build(mesh_of(tiles), {.indexes = std::set<Index>{}});
  World world = world_for(map);
  REQUIRE((world.set_face(2, false) == PF_OK && world.set_face(kSide + 1, false) == PF_OK));
  REQUIRE(world.commit() == PF_OK);
  Query query = query_for(map, {.world = world.get()});
  CHECK(find<Position>(query, {59.9, 59.7}, {0.5, 0.5}).status == PF_NO_PATH);
  CHECK(query.report().expanded < tiles.size());
}

}  // namespace pf::test
