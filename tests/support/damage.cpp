#include "tests/support/damage.hpp"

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

size_t ask_at_random(const Map& map, Query& query, Random& random) {
  constexpr size_t kPoints = 8;
  const pf_map_info info = map.info();
  const rt::MeshView mesh =
      info.kind == PF_MESH ? rt::view_of(map.get()).meshes[0].mesh.merged : rt::MeshView();
  std::vector<Cell> cells;
  std::vector<Node> nodes;
  std::vector<Position> positions;
  for (size_t point = 0; point < kPoints; ++point) {
    const double x = random.fraction();
    const double y = random.fraction();
    cells.push_back({info.origin.x + static_cast<int32_t>(x * info.width),
                     info.origin.y + static_cast<int32_t>(y * info.height)});
    nodes.push_back(info.first_node + static_cast<Node>(x * info.node_count));
    positions.push_back(
        mesh.lattice.to_source(rt::rounded({x * mesh.extent.x, y * mesh.extent.y}), 0));
  }
  if (info.kind == PF_MESH) walk_between(query, positions);
  return info.kind == PF_GRID    ? ask(query, cells)
         : info.kind == PF_GRAPH ? ask(query, nodes)
                                 : ask(query, positions);
}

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

size_t ask_everything(const Map& map, uint32_t seed) {
  Random random(seed);
  const pf_map_info info = map.info();
  const uint32_t agent = random.below(info.agent_count);
  World world;
  if (seed % 2 == 1 && world.create(map) == PF_OK) {
    (void)world.set_cells({{info.origin.x + info.width / 2, info.origin.y + info.height / 2}, 2, 1},
                          seed % 4 == 1 ? 0 : 250);
    (void)world.set_face(random.below(16), false);
    (void)world.set_link(0, false);
    if (world.commit() != PF_OK) return 0;
  }
  size_t paths = 0;
  for (int method = 0; method < PF_METHOD_COUNT; ++method) {
    Query query;
    if (query.create(
            map, {.world = world.get(), .agent = agent, .method = static_cast<Method>(method)}) !=
        PF_OK)
      continue;
    paths += ask_at_random(map, query, random);
  }
  return paths;
}

}  // namespace pf::test
