#pragma once

#include "runtime/mesh/world/patch.hpp"
#include "runtime/mesh/world/triangulation.hpp"

namespace pf::rt {

/// Cuts outlines out of one face. A call that returns false has run out of memory.
class Carver {
 public:
  explicit Carver(const pf_allocator& allocator = {});

  [[nodiscard]] bool reserve_border(size_t size) { return border_.reserve(size); }
  void begin();
  /// Adds the next stretch of the face's border: an edge, with the points that split it.
  [[nodiscard]] bool add_edge(uint32_t edge, MeshPoint from, std::span<const MeshPoint> splits);
  size_t border_size() const { return border_.size(); }
  /// `outlines` must be sorted. `is_doubtful` says that the border lacks a point where one crosses.
  [[nodiscard]] bool carve(const MeshView& mesh, uint32_t face, const Outlines& outlines,
                           bool is_doubtful);
  /// It lasts until the next call.
  Patch patch() const { return {sides_, ends_}; }

 private:
  bool list_inner_points(const MeshView& mesh, uint32_t face, const Outlines& outlines);
  bool triangulate();
  void list_points_near(const Outline& outline);
  bool follow(const OutlineSide& side, uint32_t stamp);
  void remove_inside(const Outline& outline, uint32_t stamp);
  bool remove_straddlers(const Outline& outline);
  void write_patch();

  GrowingList<Patch::Side> border_;
  GrowingList<MeshPoint> inner_;
  Triangulation triangles_;
  GrowingList<uint32_t> by_x_;   ///< The triangulation's points.
  GrowingList<uint32_t> near_;   ///< Those in the box round one outline.
  GrowingList<uint32_t> chain_;  ///< Those on one side of an outline.
  GrowingList<uint32_t> marks_;  ///< By point while removing, and by edge while writing.
  Clipper clipper_;
  GrowingList<Patch::Side> sides_;
  GrowingList<uint32_t> ends_;
};

}  // namespace pf::rt
