#include "compiler/driver/agent_build.hpp"

#include "compiler/emit/write_labels.hpp"
#include "compiler/geometry/merge_faces.hpp"
#include "compiler/geometry/mesh_tables.hpp"
#include "compiler/geometry/shrink.hpp"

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

void add_exact_indexes(const rt::MeshView& mesh, AgentBuild& build) {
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
  build.add_exact_indexes(
      {.kind = schema::MapKind::Mesh,
       .vertex_count = mesh.corners.size(),
       .region_count = mesh.face_count(),
       .in_sight_of =
           [&](Vertex corner) {
             return sight.look(corner, Flank::kWallOut).corners.size() +
                    sight.look(corner, Flank::kWallIn).corners.size();
           },
       .graph = [&]() -> const Graph& { return graph = lower_mesh(mesh, report); },
       .write_labels = write});
}

}  // namespace

void build_agent(const MeshMap& map, AgentBuild& build) {
  for (const Index index : {Index::kHpa, Index::kTrees}) {
    build.refuse(index, "is not for meshes; use labels or ch");
  }
  const MeshMap ground = ground_for(map, build);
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
                           unshrunk ? &unshrunk->view() : nullptr));
  if (build.wants_exact_index()) add_exact_indexes(mesh, build);
}

}  // namespace pf::compiler
