#pragma once

#include "compiler/geometry/outline.hpp"
#include "compiler/lower/graph.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// A mesh as the runtime's flat arrays. Faces and vertices get new numbers.
class MeshTables {
 public:
  explicit MeshTables(const MeshMap& map);
  MeshTables(const MeshTables&) = delete;
  MeshTables& operator=(const MeshTables&) = delete;

  const rt::MeshView& view() const { return view_; }

 private:
  void add_faces(const MeshMap& map);
  void number_vertices(const MeshMap& map);
  void add_links(const MeshMap& map);
  void number_islands();

  std::vector<rt::MeshEdge> edges_;
  std::vector<rt::MeshFace> faces_;
  std::vector<rt::MeshCorner> corners_;
  std::vector<double> heights_;
  std::vector<rt::MeshLinkRecord> links_;
  std::vector<Vertex> link_ends_;
  Lists<uint32_t> grid_;
  rt::MeshView view_;
};

/// Where turning round the vertex of `edge` meets a wall, or `edge` itself if it never does.
uint32_t last_edge_around(const rt::MeshView& mesh, uint32_t edge, bool counter_clockwise);

}  // namespace pf::compiler
