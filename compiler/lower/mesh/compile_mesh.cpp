#include "compiler/lower/mesh/compile_mesh.hpp"

#include "compiler/emit/write_hierarchy.hpp"
#include "compiler/emit/write_labels.hpp"
#include "compiler/geometry/merge_faces.hpp"
#include "compiler/geometry/mesh_tables.hpp"
#include "compiler/geometry/shrink.hpp"
#include "compiler/index/mesh_labels/mesh_labels.hpp"
#include "compiler/lower/mesh/corner_sight.hpp"
#include "compiler/lower/mesh/write_mesh.hpp"

namespace pf::compiler {
namespace {

// No entry of a corner's or a region's label ends up taking fewer bytes.
constexpr uint64_t kLeastEntryBytes = 4;

bool add_labels(const rt::MeshView& mesh, const Graph& graph, uint64_t budget,
                const Progress::Report& report, std::vector<Section>& sections) {
  std::optional<HubLabels> corners = build_hub_labels(graph, budget / kLeastEntryBytes, report);
  if (!corners) return false;
  std::optional<MeshLabels> labels =
      label_mesh(mesh, *std::move(corners), budget / kLeastEntryBytes, report);
  if (!labels) return false;
  Section regions = write_mesh_regions(labels->view());
  Section entries = write_labels(std::move(labels->labels));
  if (regions.bytes.size() + entries.bytes.size() > budget) return false;
  sections.push_back(std::move(regions));
  sections.push_back(std::move(entries));
  return true;
}

}  // namespace

std::vector<Section> compile_mesh(const MeshMap& map, const MeshBuildOptions& options,
                                  const Progress::Report& report) {
  const MeshMap ground = shrink_mesh(map, options.radius);
  const MeshTables unmerged(ground);
  const MeshTables merged(merge_faces(ground));
  // A second copy of the faces is only worth its room if it is much the smaller.
  const bool merges = merged.view().face_count() < unmerged.view().face_count() * 0.9;
  const rt::MeshView& mesh = merges ? merged.view() : unmerged.view();

  std::vector<Section> sections;
  sections.push_back(
      write_mesh(mesh, merges ? &unmerged.view() : nullptr, map.up_axis == UpAxis::kY));
  if (!options.labels && !options.hierarchy) return sections;
  const Graph graph = lower_mesh(mesh, report);
  const bool lacks_labels =
      options.labels && !add_labels(mesh, graph, options.label_budget, report, sections);
  if (options.hierarchy || lacks_labels)
    sections.push_back(write_hierarchy(contract(graph, report)));
  return sections;
}

}  // namespace pf::compiler
