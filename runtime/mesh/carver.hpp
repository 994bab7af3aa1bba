#pragma once

#include "runtime/mesh/carved_mesh.hpp"

namespace pf::rt {

/// Cuts polygons out of a mesh.
class Carver {
 public:
  /// How far a cut may stray from its polygon, in steps.
  static constexpr int32_t kSlackSteps = 16;

  explicit Carver(const pf_allocator& allocator = {}) : pieces_(allocator) {}

  /// Removes the ground inside `outline`, which is counter-clockwise and does not cross itself.
  /// `faces` are the base's faces to take it from: those of the outline's own floor that it may
  /// touch. False if there is no memory.
  [[nodiscard]] bool carve(CarvedMesh& mesh, std::span<const MeshPoint> outline,
                           std::span<const uint32_t> faces);

 private:
  /// A side of the outline, which lies to its left.
  struct Cut {
    RealPoint from, direction;
    double length;

    double depth(RealPoint point) const { return cross(direction, point - from); }
  };
  struct Crossing {
    Cut cut;
    RealPoint at;
  };

  const MeshView& view() const { return mesh_->view(); }
  bool is_near(uint32_t face) const;
  bool gather(std::span<const uint32_t> faces);
  bool gather_new_pieces();
  bool insert_corner(MeshPoint corner);
  bool find_crossing(MeshPoint from, MeshPoint to, Crossing& crossing) const;
  bool try_to_flip(uint32_t edge);
  bool can_split(uint32_t edge, MeshPoint point) const;
  bool try_to_split(uint32_t edge, const Crossing& crossing);
  bool clear_crossing(uint32_t piece);
  bool is_covered(uint32_t piece) const;

  CarvedMesh* mesh_ = nullptr;
  std::span<const MeshPoint> outline_;
  MeshPoint low_{}, high_{};      ///< The outline's bounds.
  GrowingList<uint32_t> pieces_;  ///< The open ones that it may touch.
  uint32_t gathered_ = 0;         ///< Pieces from this number on are not in that list yet.
  bool out_of_memory_ = false;
};

}  // namespace pf::rt
