#pragma once

#include "compiler/base/progress.hpp"
#include "compiler/lower/graph.hpp"
#include "runtime/mesh/cones.hpp"

namespace pf::compiler {

/// The two ranges of directions in which a line is tangent to a corner, each named for the wall
/// that it starts from. A link's end has one range, which goes all round.
enum class Flank : uint8_t { kWallOut, kWallIn };

/// What each corner sees along its tangents.
class CornerSight {
 public:
  struct FaceInSight {
    uint32_t face;
    rt::Wedge wedge;
  };
  struct Seen {
    std::vector<Vertex> corners;     ///< A corner may be listed more than once.
    std::vector<FaceInSight> faces;  ///< Once for each cone that enters it.
  };

  explicit CornerSight(const rt::MeshView& mesh);

  Seen look(Vertex corner, Flank flank) const;

 private:
  const rt::MeshView& mesh_;
  std::vector<uint32_t> wall_out_;  ///< By corner.
};

/// The mesh's corners, joined where the line between two is tangent to both, and by links. Shortest
/// paths bend nowhere else (Lozano-Perez and Wesley, "An algorithm for planning collision-free
/// paths among polyhedral obstacles", 1979).
Graph lower_mesh(const rt::MeshView& mesh, const Progress::Report& report);

}  // namespace pf::compiler
