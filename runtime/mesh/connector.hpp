#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/cones.hpp"

namespace pf::rt {

/// Ties a point to the corners that it sees and where a path from it can bend.
class MeshConnector {
 public:
  /// `mesh` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const MeshView& mesh);

  /// Leaves out dead ends that do not hold `other_face`, unless that is kNoFace. The result lasts
  /// until the next call for the same side.
  std::span<const Anchor> anchors(Side side, MeshSpot spot, uint32_t other_face);

 private:
  struct Viewer;

  const MeshView* mesh_ = nullptr;
  List<Cone> cones_;
  List<Anchor> anchors_[2];
  Buffer<uint8_t> listed_;  ///< By corner; all zero between calls.
};

}  // namespace pf::rt
