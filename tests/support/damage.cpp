#include "tests/support/damage.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include "compiler/base/random.hpp"
#include "runtime/api/artifact_view.hpp"
#include "runtime/base/checksum.hpp"
#include "runtime/format/format.hpp"

namespace pf::test {
namespace {

using compiler::Random;

template <class Point>
size_t ask(Query& query, const std::vector<Point>& points) {
  std::vector<Point> found(64);
  size_t paths = 0;
  for (size_t next = 1; next < points.size(); ++next) {
    Path path;
    const auto flags = static_cast<uint32_t>(
        std::array<int, 4>{0, PF_STEPS, PF_SMOOTH, PF_CLOSEST | PF_STEP_OUT}[next % 4]);
    paths += query.path(points[next - 1], points[next], found, path, flags) == PF_OK ? 1 : 0;
    (void)query.next(points[next - 1], points[next], found[0]);
  }
  std::vector<BatchPath> batch(points.size() - 1);
  (void)query.paths(std::span(points).first(batch.size()), std::span(points).subspan(1), found,
                    batch);
  Targets targets;
  if (targets.create(query, points) == PF_OK) {
    std::vector<double> costs(points.size());
    size_t index = 0;
    (void)targets.nearest(query, points[0], index, costs[0]);
    (void)targets.matrix(query, std::span(points).last(1), costs.data());
  }
  return paths;
}

void walk_between(Query& query, const std::vector<Position>& positions) {
  std::array<Position, 64> found{};
  MeshPoint point{};
  for (const Position& target : positions) {
    Path path;
    MeshHit hit;
    (void)query.path(point.position, target, found, path, PF_FOLLOW_GROUND);
    (void)query.raycast(point, target, hit);
    (void)query.nearest_wall(point, INFINITY, hit);
    (void)query.random_point(point, INFINITY, 1, hit.point);
    (void)query.random_point(point, 2, 1, hit.point);
    if (query.move(point, target) != PF_OK) (void)query.place(target, INFINITY, point);
  }
}

void ask_of_ranges_and_areas(const Map& map, Query& query, const std::vector<Position>& positions) {
  std::array<Position, 64> found{};
  std::array<pf_area_crossing, 8> crossings{};
  Path path{};
  size_t count = 0;
  (void)query.path_to(positions[0], within(2, positions[1]), found, path, PF_STEP_OUT);
  (void)query.path_to(positions[2], within(5, positions[3], PF_GOAL_IN_SIGHT), found, path,
                      PF_STEP_OUT);
  query.triangles({}, count);
  std::vector<double> costs(map.area_count(), 1);
  if (costs.empty()) return;
  costs.back() = 3;
  (void)query.set_area_costs(costs);
  if (query.path(positions[4], positions[5], found, path, PF_STEP_OUT) == PF_OK)
    query.crossings(std::span(found).first(path.count), crossings, count);
}

void ask_of_goals_and_fields(const Map& map, const pf_query_options& options, Query& query,
                             const std::vector<Cell>& cells) {
  std::array<Cell, 64> found{};
  Path path;
  for (const Goal& goal : {beside({cells[1], 1, 1}), within(4, cells[2], PF_GOAL_IN_SIGHT),
                           any_of(std::span(cells).last(3))})
    (void)query.path_to(cells[0], goal, found, path, PF_STEP_OUT);
  Flow flow;
  pf_flow_step step;
  if (options.method == PF_AUTO &&
      flow.create(map, {.world = options.world, .agent = options.agent}) == PF_OK &&
      flow.compute(std::span(cells).first(2)) == PF_OK) {
    (void)flow.at(cells[2], step);
  }
}

/// The same places on each kind of map.
struct RandomPlaces {
  std::vector<Cell> cells;
  std::vector<Node> nodes;
  std::vector<Position> positions;

  RandomPlaces(const Map& map, Random& random) {
    constexpr size_t kPoints = 8;
    const pf_map_info info = map.info();
    const rt::MeshView mesh =
        info.kind == PF_MESH ? rt::view_of(map.get()).meshes[0].mesh.merged : rt::MeshView();
    for (size_t point = 0; point < kPoints; ++point) {
      const double x = random.fraction();
      const double y = random.fraction();
      cells.push_back({info.origin.x + static_cast<int32_t>(x * info.width),
                       info.origin.y + static_cast<int32_t>(y * info.height)});
      nodes.push_back(info.first_node + static_cast<Node>(x * info.node_count));
      positions.push_back(
          mesh.lattice.to_source(rt::rounded({x * mesh.extent.x, y * mesh.extent.y}), 0));
    }
  }
};

}  // namespace

void repair_checksums(std::span<uint8_t> artifact) {
  rt::Header header;
  if (artifact.size() < sizeof header) return;
  std::memcpy(&header, artifact.data(), sizeof header);
  if (header.directory_size > artifact.size() - sizeof header) return;
  const std::span<uint8_t> bytes = artifact.subspan(sizeof header, header.directory_size);
  const auto* directory = rt::SectionBytes{bytes}.root<schema::Directory>();
  if (directory == nullptr) return;

  // Writing may spoil the directory, so it is read whole first.
  std::vector<size_t> places;
  for (const schema::Agent* agent : *directory->agents()) {
    for (const schema::Section* section : *agent->sections()) {
      places.push_back(reinterpret_cast<const uint8_t*>(section->place()) - artifact.data());
    }
  }
  for (const size_t at : places) {
    schema::Place place;
    std::memcpy(&place, &artifact[at], sizeof place);
    if (place.offset() > artifact.size() || place.size() > artifact.size() - place.offset() ||
        place.compressed() != 0)
      continue;
    place = {place.offset(), place.stored_size(), place.size(),
             rt::checksum(artifact.data() + place.offset(), place.size()), 0};
    std::memcpy(&artifact[at], &place, sizeof place);
  }
  header.directory_checksum = rt::checksum(bytes.data(), bytes.size());
  std::memcpy(artifact.data(), &header, sizeof header);
}

void edit_at_random(const Map& map, World& world, uint32_t seed) {
  Random random(seed);
  const RandomPlaces places(map, random);
  const auto sometimes = [&] { return random.below(3) == 0; };
  const Cell cell = places.cells[0];
  const std::array<pf_offset, 3> corners{{{0, 0}, {2, 0}, {0, 1}}};
  const pf_obstacle obstacle{.shape = static_cast<pf_shape>(random.below(3)),
                             .base = places.positions[0],
                             .heading = {1, random.fraction()},
                             .radius = 1,
                             .half_size = {2, 0.5},
                             .corners = corners.data(),
                             .corner_count = corners.size()};
  uint32_t id = 0;
  if (sometimes()) (void)world.set_cells({cell, 2, 1}, sometimes() ? 250 : 0);
  if (sometimes()) (void)world.set_edge(cell, {cell.x, cell.y + 1}, PF_EDGE_ONE_WAY);
  if (sometimes()) (void)world.add_grid_link({places.cells[1], places.cells[2], 2}, id);
  if (sometimes()) (void)world.set_face(random.below(16), false);
  if (sometimes()) (void)world.add_obstacle(obstacle, id);
  if (sometimes()) (void)world.add_mesh_link({places.positions[1], places.positions[2], 2}, id);
  if (sometimes()) (void)world.set_link(random.below(2), false);
}

size_t ask_with(const Map& map, const pf_query_options& options, uint32_t seed) {
  Query query;
  if (query.create(map, options) != PF_OK) return 0;
  Random random(seed);
  const RandomPlaces places(map, random);
  if (map.info().kind == PF_GRAPH) return ask(query, places.nodes);
  if (map.info().kind == PF_GRID) {
    ask_of_goals_and_fields(map, options, query, places.cells);
    return ask(query, places.cells);
  }
  walk_between(query, places.positions);
  const size_t paths = ask(query, places.positions);
  ask_of_ranges_and_areas(map, query, places.positions);
  return paths;
}

size_t ask_everything(const Map& map, uint32_t seed) {
  const uint32_t agent = Random(seed).below(map.info().agent_count);
  World world;
  if (seed % 2 == 1 && world.create(map) == PF_OK) {
    edit_at_random(map, world, seed);
    if (world.commit() != PF_OK) return 0;
  }
  size_t paths = 0;
  for (uint32_t method = 0; method < PF_METHOD_COUNT; ++method) {
    paths +=
        ask_with(map, {.world = world.get(), .agent = agent, .method = static_cast<Method>(method)},
                 seed + method);
  }
  return paths;
}

}  // namespace pf::test
