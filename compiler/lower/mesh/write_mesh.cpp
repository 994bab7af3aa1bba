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

auto write_areas(SectionWriter& writer, const MeshMap& source, std::span<const double> costs) {
  std::vector<uint32_t> by_source(source.first_source);
  by_source.insert(by_source.end(), source.source_areas.begin(), source.source_areas.end());
  std::string names;
  std::vector<uint32_t> first{0};
  for (const Area& area : source.areas) {
    names += area.material + '\0';
    for (const std::string& object : area.objects) names += object + '\0';
    first.push_back(static_cast<uint32_t>(names.size()));
  }
  const auto source_areas = writer.array(by_source);
  const auto area_costs = writer.array(costs);
  const auto text = writer.builder().CreateString(names);
  const auto first_name = writer.array(first);
  return schema::CreateMeshAreas(writer.builder(), source_areas, area_costs, text, first_name);
}

}  // namespace

Section write_mesh(const MeshMap& source, const rt::MeshView& merged, const rt::MeshView* unmerged,
                   const rt::MeshView* unshrunk, std::span<const double> area_costs) {
  SectionWriter writer(SectionKind::Mesh);
  const auto merged_faces = write_faces(writer, merged);
  const auto unmerged_faces = unmerged != nullptr ? write_faces(writer, *unmerged) : 0;
  const auto unshrunk_faces = unshrunk != nullptr ? write_faces(writer, *unshrunk) : 0;
  const auto areas = area_costs.empty() ? 0 : write_areas(writer, source, area_costs);
  const rt::Lattice& lattice = merged.lattice;
  return writer.finish(schema::CreateMesh(writer.builder(), lattice.origin.x, lattice.origin.y,
                                          lattice.steps_per_unit, source.up_axis == UpAxis::kY,
                                          merged_faces, unmerged_faces, unshrunk_faces,
                                          source.first_source, source.source_end, areas),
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
