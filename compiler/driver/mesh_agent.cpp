#include "compiler/driver/exact_indexes.hpp"

#include "compiler/emit/write_hpa.hpp"
#include "compiler/emit/write_labels.hpp"
#include "compiler/geometry/merge_faces.hpp"
#include "compiler/geometry/mesh_tables.hpp"
#include "compiler/geometry/shrink.hpp"

#include "compiler/geometry/area_rules.hpp"
#include "compiler/index/mesh_labels/mesh_labels.hpp"
#include "compiler/lower/mesh/corner_sight.hpp"
#include "compiler/lower/mesh/write_mesh.hpp"
#include "runtime/mesh/margin.hpp"

namespace pf::compiler {
namespace {

MeshMap ground_for(MeshMap map, AgentBuild& build) {
  for (const Link& link : build.options().links) {
    map.links.push_back(
        {link.from, link.to, link.cost, static_cast<uint32_t>(map.links.size()), !link.one_way});
  }
  map.notes.clear();
  MeshMap ground = shrink_mesh(map, build.agent().size);
  for (const std::string& note : ground.notes) build.note(note);
  return ground;
}

// Empty if no area has a name. One that left no ground costs 1, so that it slows no search.
std::vector<double> costs_of_areas(const MeshMap& ground, const AgentBuild& build) {
  const std::vector<double> asked =
      area_costs(ground.areas, build.options().import, build.agent().rules);
  if (std::ranges::all_of(ground.areas, [](const Area& area) { return area == Area{}; })) return {};
  std::vector<double> costs(asked.size(), 1);
  for (const MeshMap::Face& face : ground.faces) {
    const uint32_t area = ground.source_areas[face.source - ground.first_source];
    costs[area] = asked[area];
  }
  return costs;
}

// A line that is tangent at one end is tangent at the other about half the time.
// Each entry of a corner's label is offered to every face in sight.
Sight sight_from(const CornerSight& sight, Vertex corner) {
  double corners = 0;
  std::vector<uint32_t> faces;
  for (const Flank flank : {Flank::kWallOut, Flank::kWallIn}) {
    const CornerSight::Seen seen = sight.look(corner, flank);
    corners += static_cast<double>(seen.corners.size());
    for (const CornerSight::FaceInSight& one : seen.faces) faces.push_back(one.face);
  }
  std::ranges::sort(faces);
  const auto face_count = static_cast<double>(std::ranges::unique(faces).begin() - faces.begin());
  return {corners, corners / 2, kWorkPerOfferedWay * face_count};
}

}  // namespace

ExactChoice add_exact_indexes(const rt::MeshView& mesh, AgentBuild& build) {
  const Progress::Report& report = build.options().progress;
  const auto write = [&](const HubLabels& corners, uint64_t most_bytes, WorkMeter& meter) {
    std::vector<Section> sections;
    if (std::optional<MeshLabels> labels = label_mesh(mesh, corners, most_bytes, meter, report)) {
      Section regions = write_mesh_regions(labels->view());
      sections.push_back(write_labels(std::move(labels->labels)));
      sections.push_back(std::move(regions));
    }
    return sections;
  };
  const CornerSight sight(mesh);
  Graph graph;
  return add_exact_indexes(
      Lowering{.kind = schema::MapKind::Mesh,
               .vertex_count = mesh.corners.size(),
               .region_count = mesh.face_count(),
               .sight_of = [&](Vertex corner) { return sight_from(sight, corner); },
               .graph = [&]() -> const Graph& { return graph = lower_mesh(mesh, report); },
               .write_labels = write},
      build);
}

void build_agent(const MeshMap& map, AgentBuild& build) {
  build.refuse(Index::kTrees, "is not for meshes; use labels, ch or hpa");
  const MeshMap ground = ground_for(map, build);
  const std::vector<double> costs = costs_of_areas(ground, build);
  const bool has_costs = std::ranges::any_of(costs, [](double cost) { return cost != 1; });
  for (const Index index : {Index::kLabels, Index::kHierarchy}) {
    if (has_costs) build.refuse(index, "cannot serve a mesh whose areas have costs; use hpa");
  }
  const MeshTables unmerged(ground);
  const MeshTables merged(merge_faces(ground, unmerged.view()),
                          ground.has_heights ? &unmerged.view() : nullptr);
  // Merged faces are stored beside the unmerged ones, so they are used only if they are clearly
  // fewer.
  const bool merges = merged.view().face_count() < unmerged.view().face_count() * 0.9;
  const rt::MeshView& mesh = merges ? merged.view() : unmerged.view();
  std::optional<MeshTables> unshrunk;
  if ((build.agent().size - map.clearance) * map.steps_per_unit >= rt::kLeastRadiusSteps) {
    unshrunk.emplace(without_links(map));
  }
  build.add_map(write_mesh(map, mesh, merges ? &unmerged.view() : nullptr,
                           unshrunk ? &unshrunk->view() : nullptr, costs));
  if (build.wants_exact_index() && !has_costs) add_exact_indexes(mesh, build);
  if (build.automatic() || build.asked_for(Index::kHpa)) build.add_map(write_hpa({}));
}

}  // namespace pf::compiler
