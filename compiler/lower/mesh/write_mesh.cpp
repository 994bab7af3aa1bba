#include "compiler/lower/mesh/write_mesh.hpp"

#include "schema/mesh_generated.h"

namespace pf::compiler {
namespace {

auto write_faces(SectionWriter& writer, const rt::MeshView& mesh) {
  const auto edges = writer.structs<schema::MeshEdge>(mesh.edges);
  const auto faces = writer.structs<schema::MeshFace>(mesh.faces);
  const auto corners = writer.structs<schema::MeshCorner>(mesh.corners);
  const auto heights = writer.array(mesh.heights);
  const auto links = writer.structs<schema::MeshLink>(mesh.links);
  const auto link_ends = writer.array(mesh.link_ends);
  const auto grid_first = writer.array(mesh.grid.first);
  const auto grid_faces = writer.array(mesh.grid.faces);
  const auto edge_heights = mesh.edge_heights.empty() ? 0 : writer.array(mesh.edge_heights);
  const bool covers = mesh.surface.mesh != nullptr;
  const auto cover_first = covers ? writer.array(mesh.surface.first) : 0;
  const auto cover_faces = covers ? writer.array(mesh.surface.faces) : 0;
  const auto cover_walls = covers ? writer.array(mesh.surface.walls) : 0;
  const schema::Point extent(mesh.extent.x, mesh.extent.y);
  return schema::CreateMeshFaces(writer.builder(), &extent, mesh.vertex_count, edges, faces,
                                 corners, heights, links, link_ends, mesh.grid.shift, grid_first,
                                 grid_faces, edge_heights, cover_first, cover_faces, cover_walls);
}

}  // namespace

Section write_mesh(const MeshMap& source, const rt::MeshView& merged, const rt::MeshView* unmerged,
                   const rt::MeshView* unshrunk) {
  SectionWriter writer(SectionKind::Mesh);
  const auto merged_faces = write_faces(writer, merged);
  const auto unmerged_faces = unmerged != nullptr ? write_faces(writer, *unmerged) : 0;
  const auto unshrunk_faces = unshrunk != nullptr ? write_faces(writer, *unshrunk) : 0;
  const rt::Lattice& lattice = merged.lattice;
  return writer.finish(
      schema::CreateMesh(writer.builder(), lattice.origin.x, lattice.origin.y,
                         lattice.steps_per_unit, source.up_axis == UpAxis::kY, merged_faces,
                         unmerged_faces, unshrunk_faces, source.first_source, source.source_end),
      {{"faces", (unmerged != nullptr ? *unmerged : merged).face_count()},
       {"merged faces", merged.face_count()},
       {"corners", merged.first_link_end()},
       {"components", merged.faces[merged.face_count() - 1].component + 1},
       {"links", merged.links.size()}});
}

Section write_mesh_regions(const rt::MeshRegions& regions) {
  SectionWriter writer(SectionKind::Connector);
  const auto splits = writer.structs<schema::MeshSplit>(regions.splits);
  const auto ray_points = writer.structs<schema::Point>(regions.ray_points);
  return writer.finish(
      schema::CreateMeshConnector(writer.builder(), regions.count, splits, ray_points),
      {{"regions", regions.count}});
}

}  // namespace pf::compiler
