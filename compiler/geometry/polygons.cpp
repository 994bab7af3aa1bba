#include "compiler/geometry/polygons.hpp"

#include <algorithm>

#include "compiler/geometry/assemble.hpp"
#include "compiler/geometry/clip.hpp"
#include "compiler/geometry/overlaps.hpp"
#include "compiler/geometry/triangulate.hpp"
#include "runtime/mesh/fan.hpp"

namespace pf::compiler {

MeshMap mesh_of_outlines(const Lattice& lattice, std::span<const Outline> outlines) {
  // Outlines that only touch need no clipping, and keep their vertices exactly.
  auto triangles = triangulate(outlines);
  if (!triangles) triangles = triangulate(difference(outlines, {}));
  if (!triangles) {
    throw Error("polygons cross at angles too fine to resolve; move their vertices apart");
  }
  MeshMap loose = mesh_on(lattice);
  for (const Outline& triangle : *triangles) {
    add_loose_face(loose, triangle, static_cast<uint32_t>(loose.faces.size()) + 1);
  }
  loose.first_source = 1;
  loose.source_end = static_cast<uint32_t>(loose.faces.size()) + 1;
  return assemble_mesh(std::move(loose), {});
}

std::vector<Outline> outlines_of_mesh(const MeshMap& map) {
  const MeshTables tables(map);
  const rt::MeshView& mesh = tables.view();
  std::vector<bool> traced(mesh.edges.size());
  std::vector<Outline> outlines;
  for (uint32_t wall = 0; wall < mesh.edges.size(); ++wall) {
    if (mesh.edges[wall].twin != rt::kNoEdge || traced[wall]) continue;
    Outline outline;
    while (!traced[wall]) {
      traced[wall] = true;
      const rt::MeshEdge& before = mesh.edges[wall];
      wall = last_edge_around(mesh, before.next, false);
      const rt::MeshEdge& after = mesh.edges[wall];
      if (!lies_between(before.from, after.from, mesh.end_of(after))) outline.push_back(after.from);
    }
    outlines.push_back(std::move(outline));
  }
  return outlines;
}

std::optional<std::pair<uint32_t, uint32_t>> find_overlap(const MeshMap& map) {
  const MeshTables tables(map);
  const std::vector<Overlap> overlaps = find_overlaps(tables);
  if (overlaps.empty()) return std::nullopt;
  const auto& [first, second] = overlaps.front().faces;
  return std::minmax(tables.view().faces[first].source, tables.view().faces[second].source);
}

}  // namespace pf::compiler
