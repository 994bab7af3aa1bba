#include "compiler/driver/agent_build.hpp"

#include "compiler/emit/write_hierarchy.hpp"
#include "compiler/emit/write_labels.hpp"
#include "compiler/geometry/merge_faces.hpp"
#include "compiler/geometry/mesh_tables.hpp"
#include "compiler/geometry/shrink.hpp"
#include "compiler/index/mesh_labels/hierarchy_of_labels.hpp"
#include "compiler/index/mesh_labels/mesh_labels.hpp"
#include "compiler/lower/mesh/corner_sight.hpp"
#include "compiler/lower/mesh/write_mesh.hpp"
#include "runtime/artifact/format.hpp"

namespace pf::compiler {
namespace {

MeshMap ground_for(MeshMap map, const AgentBuild& build) {
  for (const Link& link : build.options().links) {
    map.links.push_back(
        {link.from, link.to, link.cost, static_cast<uint32_t>(map.links.size()), !link.one_way});
  }
  return shrink_mesh(map, build.agent().size);
}

bool add_labels(const rt::MeshView& mesh, const HubLabels& corners, AgentBuild& build) {
  const BuildOptions& options = build.options();
  const uint64_t room =
      std::min(build.automatic() ? options.budget_bytes : UINT64_MAX, rt::kMaxSectionBytes);
  std::optional<MeshLabels> labels =
      label_mesh(mesh, corners, most_label_entries(room), options.progress);
  if (!labels) {
    build.refuse(Index::kLabels, "would be too large for this mesh; use --index ch");
    return false;
  }
  Section regions = write_mesh_regions(labels->view());
  if (!build.add_index(write_labels(std::move(labels->labels)))) return false;
  build.add_map(std::move(regions));
  return true;
}

void add_exact_indexes(const rt::MeshView& mesh, AgentBuild& build) {
  const Progress::Report& report = build.options().progress;
  const Graph graph = lower_mesh(mesh, report);
  const std::optional<HubLabels> corners =
      build_hub_labels(graph, most_label_entries(rt::kMaxSectionBytes), report);
  if (!corners) {
    for (const Index index : {Index::kLabels, Index::kHierarchy}) {
      build.refuse(index, "would be too large for this mesh; use --index none");
    }
    return;
  }
  const bool has_labels =
      (build.automatic() || build.asked_for(Index::kLabels)) && add_labels(mesh, *corners, build);
  if (build.automatic() ? !has_labels : build.asked_for(Index::kHierarchy)) {
    build.add_index(write_hierarchy(hierarchy_of_labels(*corners)));
  }
}

}  // namespace

void build_agent(const MeshMap& map, AgentBuild& build) {
  for (const Index index : {Index::kHpa, Index::kTrees}) {
    build.refuse(index, "is not for meshes; use labels or ch");
  }
  const MeshMap ground = ground_for(map, build);
  const MeshTables unmerged(ground);
  const MeshTables merged(merge_faces(ground));
  // A second copy of the faces is only worth its room if it is much the smaller.
  const bool merges = merged.view().face_count() < unmerged.view().face_count() * 0.9;
  const rt::MeshView& mesh = merges ? merged.view() : unmerged.view();
  build.add_map(write_mesh(mesh, merges ? &unmerged.view() : nullptr, map.up_axis == UpAxis::kY));
  if (build.wants_exact_index()) add_exact_indexes(mesh, build);
}

}  // namespace pf::compiler
