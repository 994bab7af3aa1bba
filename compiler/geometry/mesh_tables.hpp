#pragma once

#include "compiler/geometry/outline.hpp"
#include "compiler/geometry/surface_cover.hpp"
#include "compiler/lower/graph.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// A mesh as the runtime's flat arrays. Faces and vertices get new numbers.
class MeshTables {
 public:
  /// If `map` is what `merge_faces` made of a mesh with heights, `surface` is that mesh, and must
  /// outlive this.
  explicit MeshTables(const MeshMap& map, const rt::MeshView* surface = nullptr);
  MeshTables(const MeshTables&) = delete;
  MeshTables& operator=(const MeshTables&) = delete;

  const rt::MeshView& view() const { return view_; }
  /// Where a face stands in the map's list.
  uint32_t place_in_map(uint32_t face) const { return places_in_map_[face]; }

 private:
  void add_faces(const MeshMap& map);
  void number_vertices(const MeshMap& map);
  void add_links(const MeshMap& map);
  void number_islands();

  std::vector<rt::MeshEdge> edges_;
  std::vector<rt::MeshFace> faces_;
  std::vector<rt::MeshCorner> corners_;
  std::vector<double> heights_;
  std::vector<double> edge_heights_;
  std::vector<uint32_t> places_in_map_;
  std::vector<rt::MeshLinkRecord> links_;
  std::vector<Vertex> link_ends_;
  Lists<uint32_t> grid_;
  SurfaceCover cover_;
  rt::MeshView view_;
};

}  // namespace pf::compiler
