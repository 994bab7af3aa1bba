#pragma once

#include "runtime/mesh/world/outline.hpp"

namespace pf::rt {

/// Finds the faces that an outline is to be cut from: those under it, on its own floor. A call that
/// returns false has run out of memory.
class CoveredFaces {
 public:
  /// `mesh` must outlive this. `radius_steps` is its agent's.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const MeshView& mesh,
                              double radius_steps);

  /// For an obstacle that stands at `base` and is `height` tall, in the source's units.
  [[nodiscard]] bool find_under(const Outline& outline, double base, double height);
  /// For a face of another mesh of the same ground.
  [[nodiscard]] bool find_round(const Outline& outline, const MeshView& other, uint32_t face);

  std::span<const uint32_t> faces() const { return chosen_; }

 private:
  /// Where a face lies under the outline. Heights are in steps.
  struct Overlap {
    uint32_t face;
    bool is_real = false;
    bool is_chosen = false;
    bool may_join = false;  ///< It is chosen too if it can be walked to from one that is.
    MeshPoint centre{};
    double low = 0, high = 0;
  };

  bool clip_to(uint32_t face, const Outline& outline);
  bool list_overlaps(const Outline& outline);
  void measure(Overlap& overlap);
  double steps_up(const MeshView& mesh, uint32_t face, RealPoint point) const;
  void spread(const Outline& outline);

  const MeshView* mesh_ = nullptr;
  double radius_ = 0;
  GrowingList<Overlap> overlaps_;
  Buffer<uint32_t> place_of_;  ///< By face: its place in that list, or kNoFace.
  List<uint32_t> chosen_;
  Clipper clipper_;
};

}  // namespace pf::rt
