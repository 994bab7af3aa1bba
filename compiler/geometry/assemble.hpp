#pragma once

#include <string>

#include "compiler/geometry/seam_rules.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/mesh/mesh_view.hpp"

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

/// A face which shows that the source is no navmesh.
class LevelGeometryError : public FaceError {
 public:
  LevelGeometryError(uint32_t source, const std::string& sign)
      : FaceError(source,
                  sign +
                      ", so this is level geometry and not a navmesh. A navmesh holds only the "
                      "ground that an agent can walk on, with holes where obstacles stand. Give "
                      "--bake to make one from this file") {}
};

/// Makes a mesh of loose faces, whose sides are marked kWall or kAnyNeighbour. They may run either
/// way round and need not be convex. Gaps, T-junctions and steps are joined as `rules` allow.
MeshMap assemble_mesh(MeshMap loose, const SeamRules& rules, JoinedSeams& joined);
MeshMap assemble_mesh(MeshMap loose, const SeamRules& rules);

/// Adds a loose face with vertices of its own, at height zero.
void add_loose_face(MeshMap& loose, const Outline& outline, uint32_t source);
/// Adds parts of a face of `mesh` as loose faces, with its heights and its source number.
void add_loose_parts(MeshMap& loose, const rt::MeshView& mesh, uint32_t face,
                     std::span<const Outline> parts);

}  // namespace pf::compiler
