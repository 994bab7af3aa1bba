// No method is exact where ground has costs. So paths are first found between *samples*, which are
// points along the edges between faces, and are then pulled tight.
#pragma once

#include "runtime/mesh/areas/areas.hpp"

namespace pf::rt {

/// A point in an open face, which need not be on the lattice.
struct FacePoint {
  RealPoint at;
  uint32_t face;
};

inline FacePoint point_of(MeshSpot spot) { return {real(spot.at), spot.face}; }

/// A mesh as one search prices it.
struct PricedMesh {
  const MeshView* mesh;
  const AreaCosts* costs;
  double spacing;  ///< Of samples, in steps.

  double weight_of(uint32_t face) const { return costs->weight_of(*mesh, face); }
};

/// A spacing that suits the size of the mesh's faces.
double sample_spacing(const MeshView& mesh);

/// The samples of one edge. They are the same points, in the same order, for its twin.
class EdgeSamples {
 public:
  static constexpr uint32_t kMost = 16;

  EdgeSamples(const MeshView& mesh, uint32_t edge, double spacing) {
    MeshPoint low = mesh.edges[edge].from;
    MeshPoint high = mesh.end_of(mesh.edges[edge]);
    if (std::pair(high.x, high.y) < std::pair(low.x, low.y)) std::swap(low, high);
    from = real(low);
    along = real(high - low);
    count = 1 + static_cast<uint32_t>(std::min<double>(length(along) / spacing + 0.5, kMost - 1));
  }

  /// Paths bend at the ends of edges, so the outer samples lie close to those.
  RealPoint operator[](uint32_t index) const {
    constexpr double kInset = 0.1;
    return from + along * (count == 1 ? 0.5 : (index + kInset) / (count - 1 + 2 * kInset));
  }

  RealPoint from{}, along{};
  uint32_t count;
};

}  // namespace pf::rt
