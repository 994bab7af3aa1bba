#pragma once

#include "runtime/mesh/world/outline.hpp"

namespace pf::rt {

/// Chooses the lattice points at which outlines cut one edge of a mesh. They depend only on the
/// edge and the set of outlines, so the faces on its two sides agree without asking each other.
class EdgeSplitter {
 public:
  explicit EdgeSplitter(const pf_allocator& allocator = {})
      : cuts_(allocator), splits_(allocator) {}

  void begin(const MeshView& mesh, uint32_t edge);
  [[nodiscard]] bool add(const Outline& outline);
  [[nodiscard]] bool finish();

  /// In order along the edge, without its ends.
  std::span<const MeshPoint> splits() const { return splits_; }
  /// Some cut had no lattice point to fall on, as happens between slivers.
  bool missed_one() const { return missed_one_; }

 private:
  struct Cut {
    double progress;  ///< Along the edge, in steps.
    RealPoint at;
    MeshPoint from, to;  ///< The side that crosses here; the same point twice for a corner.
  };

  bool add_cut(RealPoint at, MeshPoint from, MeshPoint to);
  bool can_split_at(MeshPoint point) const;
  bool split_near(const Cut& cut, int32_t reach);

  const MeshView* mesh_ = nullptr;
  uint32_t edge_ = 0;  ///< The lesser of the edge and its twin.
  bool reversed_ = false;
  MeshPoint from_{}, to_{};
  double length_ = 0;
  RealPoint centres_[2]{};  ///< Of the faces to the left and to the right.
  bool missed_one_ = false;
  GrowingList<Cut> cuts_;
  GrowingList<MeshPoint> splits_;
};

}  // namespace pf::rt
