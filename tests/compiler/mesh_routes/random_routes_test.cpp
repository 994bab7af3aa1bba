#include <algorithm>

#include "tests/compiler/mesh_routes/compiled_mesh.hpp"

namespace pf::test {
namespace {

using Links = std::vector<MeshMap::Link>;

void check_waypoints(const CompiledMesh& mesh, const MeshOracle& oracle, const Links& links) {
  CHECK(mesh.path_is_walkable());
  const auto used = mesh.request.map().links();
  const auto use_into = [&](size_t point) {
    return std::ranges::find(used, point, &pf_link_use::point);
  };
  double walked = 0;
  for (size_t i = 1; i < mesh.points.size(); ++i) {
    const pf_position from = mesh.points[i - 1];
    const pf_position to = mesh.points[i];
    if (use_into(i) != used.end()) {
      const auto link = std::ranges::find(links, use_into(i)->link, &MeshMap::Link::id);
      REQUIRE(link != links.end());
      const bool backwards = link->two_way && span_of(from, link->from) > 0;
      CHECK(span_of(from, backwards ? link->to : link->from) == 0);
      CHECK(span_of(to, backwards ? link->from : link->to) == 0);
      walked += link->cost;
      continue;
    }
    CHECK(oracle.sees(from, to));
    CHECK(span_of(from, to) > 0);
    walked += span_of(from, to);
    if (i == 1 || use_into(i - 1) != used.end()) continue;
    const pf_position before = mesh.points[i - 2];
    CHECK((from.x - before.x) * (to.y - from.y) != (from.y - before.y) * (to.x - from.x));
  }
  CHECK(std::abs(walked - mesh.cost) < 1e-6);
}

void check_trip(CompiledMesh& mesh, const MeshOracle& oracle, const Links& links, pf_position start,
                pf_position goal) {
  INFO(start.x, ",", start.y, " to ", goal.x, ",", goal.y);
  const std::optional<double> best = oracle.distance(start, goal);
  pf_status expected = best ? PF_OK : PF_NO_PATH;
  if (!oracle.holds(goal)) expected = PF_GOAL_BLOCKED;
  if (!oracle.holds(start)) expected = PF_START_BLOCKED;
  CHECK(mesh.sees(start, goal) == oracle.sees(start, goal));
  for (const pf_method method : kMeshMethods) {
    CAPTURE(method);
    REQUIRE(mesh.find(start, goal, method) == expected);
    if (expected != PF_OK) continue;
    REQUIRE(std::abs(mesh.cost - *best) < 1e-6);
    CHECK(span_of(mesh.points.front(), start) == 0);
    CHECK(span_of(mesh.points.back(), goal) == 0);
    check_waypoints(mesh, oracle, links);
  }
  CHECK(mesh.request.reachable(start, goal) == expected);
}

void check_trips(CompiledMesh& mesh, const Tiles& all, const MeshOracle& oracle, const Links& links,
                 Random& random) {
  for (int trip = 0; trip < 40; ++trip) {
    const pf_position start = random_position(all, random);
    check_trip(mesh, oracle, links, start, random_position(all, random));
  }
}

// Their ends are inside tiles, so that each is in one place whatever is closed.
Links random_links(const Tiles& tiles, Random& random) {
  const auto inside = [&] { return point_inside(tiles[random.below(tiles.size())]); };
  Links links;
  for (uint32_t id = 10; id < 14; ++id) {
    links.push_back({inside(), inside(), random.between(1, 12) / 4.0, id, random.below(2) == 0});
  }
  return links;
}

}  // namespace

TEST_CASE("every method finds paths as short as a visibility graph's") {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    Random random(seed);
    CompiledMesh mesh(mesh_of(tiles));
    check_trips(mesh, tiles, MeshOracle(tiles), {}, random);
  }
}

TEST_CASE("paths take links where they are cheaper, and mark them") {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    Random random(seed);
    MeshMap map = mesh_of(tiles);
    map.links = random_links(tiles, random);
    CompiledMesh mesh(map);
    check_trips(mesh, tiles, MeshOracle(tiles, map.links), map.links, random);
  }
}

TEST_CASE("answers stay exact when faces are closed and links switched off") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    Random random(seed);
    MeshMap map = mesh_of(tiles);
    if (seed % 2 == 0) map.links = random_links(tiles, random);
    CompiledMesh mesh(map);
    Tiles open;
    std::vector<uint32_t> closed;
    for (uint32_t tile = 0; tile < tiles.size(); ++tile) {
      if (random.below(8) == 0) {
        closed.push_back(tile + 1);
      } else {
        open.push_back(tiles[tile]);
      }
    }
    mesh.edit(closed, seed % 4 == 0 ? std::vector<uint32_t>{13} : std::vector<uint32_t>{});
    if (seed % 4 == 0) map.links.pop_back();
    check_trips(mesh, tiles, MeshOracle(open, map.links), map.links, random);
  }
}

TEST_CASE("a search in slices finds the same path as a whole one") {
  const Tiles tiles = random_tiles(8);
  CompiledMesh mesh(mesh_of(tiles));
  Random random(1);
  uint32_t pauses = 0;
  for (int trip = 0; trip < 100; ++trip) {
    const pf_position start = random_position(tiles, random);
    const pf_position goal = random_position(tiles, random);
    const pf_status whole = mesh.find(start, goal, PF_POLYANYA);
    const std::pair answer(mesh.request.search.cost(), mesh.request.report().expanded);
    pf_status status = mesh.request.begin(start, goal, 0);
    for (; status == PF_IN_PROGRESS; ++pauses) status = mesh.request.advance(1);
    CHECK(status == whole);
    CHECK(std::pair(mesh.request.search.cost(), mesh.request.report().expanded) == answer);
  }
  CHECK(pauses > 100);
}

TEST_CASE("the closest point is as near as any that can be reached") {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    const MeshOracle oracle(tiles);
    CompiledMesh mesh(mesh_of(tiles));
    Random random(seed);
    const pf_position start = random_position(tiles, random);
    std::vector<pf_position> reached;
    for (int sample = 0; sample < 100; ++sample) {
      const pf_position point = random_position(tiles, random);
      if (oracle.distance(start, point)) reached.push_back(point);
    }
    for (int trip = 0; trip < 30; ++trip) {
      const pf_position goal{start.x + random.between(-40, 40) / 8.0,
                             start.y + random.between(-40, 40) / 8.0};
      REQUIRE(mesh.approach(start, goal) == PF_OK);
      const double gap = span_of(mesh.points.back(), goal);
      CHECK((gap == 0) == oracle.distance(start, goal).has_value());
      for (const pf_position& point : reached) CHECK(gap <= span_of(point, goal) + 1e-6);
    }
  }
}

TEST_CASE("damaged sections are refused, or answered without a crash") {
  const Tiles tiles = random_tiles(4);
  Random random(1);
  MeshMap map = mesh_of(tiles);
  map.links = random_links(tiles, random);
  CompiledMesh mesh(map);
  uint32_t refused = 0;
  for (uint32_t round = 0; round < 4000; ++round) {
    std::vector<uint8_t>& section = mesh.bytes[random.below(mesh.bytes.size())];
    uint8_t& byte = section[random.below(section.size())];
    const auto flip = static_cast<uint8_t>(1U << random.below(8));
    byte ^= flip;
    if (mesh.open()) {
      mesh.edit(round % 2 == 0 ? std::vector<uint32_t>{} : std::vector<uint32_t>{2, 9});
      const pf_position start = random_position(tiles, random);
      const pf_position goal = random_position(tiles, random);
      for (const pf_method method : kMeshMethods) mesh.find(start, goal, method);
      mesh.approach(start, goal);
    } else {
      ++refused;
    }
    byte ^= flip;
  }
  CHECK(refused > 1000);
}

TEST_CASE("polyanya stays exact when it has no room to queue its cones") {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    Random random(seed);
    const MeshOracle oracle(tiles);
    const CompiledMesh mesh(mesh_of(tiles));
    const rt::MeshView& view = mesh.agent.mesh.unmerged;
    rt::Polyanya search;
    rt::MeshPath path;
    REQUIRE(search.allocate({}, view.vertex_count, seed % 3, false));
    REQUIRE(path.reserve({}, view.vertex_count, 0));
    for (int trip = 0; trip < 20; ++trip) {
      const pf_position start = point_inside(tiles[random.below(tiles.size())]);
      const pf_position goal = point_inside(tiles[random.below(tiles.size())]);
      const rt::MeshSpot from = locate(view, start).front(), to = locate(view, goal).front();
      const std::optional<double> best = oracle.distance(start, goal);
      search.begin(view, from, to);
      REQUIRE(search.advance(UINT64_MAX) == (best ? PF_OK : PF_NO_PATH));
      if (!best) continue;
      search.read_stops(path.stops());
      const auto cost = static_cast<double>(path.cost(view, from.at, to.at));
      CHECK(cost / view.lattice.cost_scale() == doctest::Approx(*best));
    }
  }
}

}  // namespace pf::test
