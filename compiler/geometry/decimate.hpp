#pragma once

#include <vector>

#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// The sides of triangle `t` are `3 * t` and the next two.
struct TriangleSide {
  rt::MeshPoint from;
  rt::Vertex vertex;
  uint32_t twin = rt::kNoEdge;
  uint32_t area = 0;  ///< Of its triangle.
};

inline uint32_t next_in_triangle(uint32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }

/// The mesh's ground as a constrained Delaunay triangulation of only the vertices where a wall
/// turns or two areas meet, given the area of each face. They keep their numbers. The sides of a
/// triangle that is not in use have no vertex.
std::vector<TriangleSide> decimate(const rt::MeshView& mesh, std::span<const uint32_t> areas);

}  // namespace pf::compiler
