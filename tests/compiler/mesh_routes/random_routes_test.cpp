#include <algorithm>

#include "tests/compiler/mesh_routes/compiled_mesh.hpp"

namespace pf::test {
namespace {

using Links = std::vector<MeshMap::Link>;

void check_waypoints(const rt::MeshRouter& router, const MeshOracle& oracle, const Links& links,
                     const rt::MeshTrip& trip) {
  const auto path = router.waypoints();
  CHECK(span_of(path.front().position, trip.start) == 0);
  CHECK(span_of(path.back().position, trip.goal) == 0);
  CHECK(rt::is_walkable(router.ground(), path));
  double walked = 0;
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    const pf_position from = path[i].position;
    const pf_position to = path[i + 1].position;
    if (path[i].link != rt::kNoMeshLink) {
      const auto link = std::ranges::find(links, path[i].link, &MeshMap::Link::id);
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
    if (i == 0 || path[i - 1].link != rt::kNoMeshLink) continue;
    const pf_position before = path[i - 1].position;
    CHECK((from.x - before.x) * (to.y - from.y) != (from.y - before.y) * (to.x - from.x));
  }
  CHECK(std::abs(walked - router.cost()) < 1e-6);
}

void check_trip(rt::MeshRouter& router, const MeshOracle& oracle, const Links& links,
                rt::MeshTrip trip) {
  INFO(trip.start.x, ",", trip.start.y, " to ", trip.goal.x, ",", trip.goal.y);
  const std::optional<double> best = oracle.distance(trip.start, trip.goal);
  pf_status expected = best ? PF_OK : PF_NO_PATH;
  if (!oracle.holds(trip.goal)) expected = PF_GOAL_BLOCKED;
  if (!oracle.holds(trip.start)) expected = PF_START_BLOCKED;
  CHECK(router.reachable(trip.start, trip.goal) == expected);
  CHECK((router.line_of_sight(trip.start, trip.goal) == PF_OK) ==
        oracle.sees(trip.start, trip.goal));
  for (const MeshMethod method : kMeshMethods) {
    CAPTURE(method);
    trip.method = method;
    const pf_status status = router.distance(trip);
    const bool is_baked = method != MeshMethod::kAuto && method != MeshMethod::kPolyanya;
    if (status == PF_STALE_INDEX && is_baked && !router.ground().overlay.empty()) continue;
    REQUIRE(status == expected);
    if (status != PF_OK) continue;
    const double distance = router.cost();
    REQUIRE(std::abs(distance - *best) < 1e-6);
    REQUIRE(router.path(trip) == PF_OK);
    CHECK(router.cost() == distance);
    check_waypoints(router, oracle, links, trip);
  }
}

void check_trips(CompiledMesh& mesh, const Tiles& all, const MeshOracle& oracle, const Links& links,
                 Random& random) {
  for (int trip = 0; trip < 40; ++trip) {
    check_trip(mesh.router, oracle, links,
               {random_position(all, random), random_position(all, random)});
  }
}

// Their ends are inside tiles, so that each is in one place whatever is closed.
Links random_links(const Tiles& tiles, Random& random) {
  const auto inside = [&] {
    const Tile& tile = tiles[random.below(tiles.size())];
    return pf_position{(tile[0].x + 2 * tile[1].x + tile[2].x) / 4,
                       (tile[0].y + 2 * tile[1].y + tile[2].y) / 4};
  };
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
    mesh.edit(closed, seed % 4 == 0 ? std::vector<uint32_t>{3} : std::vector<uint32_t>{});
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
    const pf_status whole = mesh.router.path({start, goal, MeshMethod::kPolyanya});
    const std::pair answer(mesh.router.cost(), mesh.router.expanded());
    pf_status status = mesh.router.begin(start, goal);
    for (; status == PF_IN_PROGRESS; ++pauses) status = mesh.router.advance(1);
    CHECK(status == whole);
    CHECK(std::pair(mesh.router.cost(), mesh.router.expanded()) == answer);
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
      const pf_status status = mesh.router.path({start, goal, MeshMethod::kAuto, true});
      REQUIRE(status == (oracle.distance(start, goal) ? PF_OK : PF_PARTIAL));
      const double gap = span_of(mesh.router.waypoints().back().position, goal);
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
      for (const MeshMethod method : kMeshMethods) {
        mesh.router.path(
            {random_position(tiles, random), random_position(tiles, random), method, true});
      }
    } else {
      ++refused;
    }
    byte ^= flip;
  }
  CHECK(refused > 1000);
}

}  // namespace pf::test
