#include "compiler/geometry/polygons.hpp"

#include <algorithm>

#include "compiler/geometry/assemble.hpp"
#include "compiler/geometry/clip.hpp"
#include "compiler/geometry/mesh_tables.hpp"
#include "compiler/geometry/triangulate.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {
namespace {

// Whether one of the face's edges has all of the other face beyond it, rounding aside.
bool shuts_out(const rt::MeshView& mesh, uint32_t face, uint32_t other) {
  return std::ranges::any_of(mesh.edges_of(face), [&](const rt::MeshEdge& edge) {
    const double slack = rt::kSnapSteps * length(mesh.end_of(edge) - edge.from);
    return std::ranges::all_of(mesh.edges_of(other), [&](const rt::MeshEdge& its) {
      return static_cast<double>(side_of(edge.from, mesh.end_of(edge), its.from)) <= slack;
    });
  });
}

}  // namespace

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
  return assemble_mesh(std::move(loose), 0);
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
  const rt::MeshView& mesh = tables.view();
  for (uint32_t cell = 0; cell + 1 < mesh.grid.first.size(); ++cell) {
    const auto faces = mesh.grid.at(cell % mesh.grid.columns, cell / mesh.grid.columns);
    for (size_t i = 0; i < faces.size(); ++i) {
      for (const uint32_t other : faces.first(i)) {
        if (shuts_out(mesh, faces[i], other) || shuts_out(mesh, other, faces[i])) continue;
        return std::minmax(mesh.faces[other].source, mesh.faces[faces[i]].source);
      }
    }
  }
  return std::nullopt;
}

}  // namespace pf::compiler
