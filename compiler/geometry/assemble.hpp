#pragma once

#include <string>

#include "compiler/geometry/outline.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {

/// Marks a side of a loose face that joins whichever face turns out to lie beyond it.
inline constexpr uint32_t kAnyNeighbour = MeshMap::kWall - 1;

/// A face that cannot be part of a mesh.
class FaceError : public Error {
 public:
  FaceError(uint32_t source, const std::string& cause)
      : Error("face " + std::to_string(source) + " " + cause), source_(source) {}
  uint32_t source() const { return source_; }

 private:
  uint32_t source_;
};

/// Makes a mesh of loose faces, whose sides are marked kWall or kAnyNeighbour. They may run either
/// way round and need not be convex. Seams up to `weld_steps` wide are closed, T-junctions too.
MeshMap assemble_mesh(MeshMap loose, double weld_steps);

/// Adds a loose face with vertices of its own, at height zero.
void add_loose_face(MeshMap& loose, const Outline& outline, uint32_t source);

}  // namespace pf::compiler
