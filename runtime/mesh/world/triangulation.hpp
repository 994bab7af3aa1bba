#pragma once

#include "runtime/mesh/world/outline.hpp"

namespace pf::rt {

/// A constrained triangulation of one polygon on the lattice, as half-edges. Removing edges then
/// turns its triangles into larger convex polygons.
class Triangulation {
 public:
  struct Edge {
    uint32_t point;  ///< That it leaves.
    MeshPoint from;  ///< Where that is.
    uint32_t next, previous;
    uint32_t twin;  ///< kNoEdge on the border.
    bool fixed = false;
    bool removed = false;
  };

  explicit Triangulation(const pf_allocator& allocator = {})
      : points_(allocator),
        leaving_(allocator),
        edges_(allocator),
        work_(allocator),
        by_length_(allocator) {}

  /// Empties it, and takes all the memory that so many points can need.
  [[nodiscard]] bool reserve(size_t point_count);
  /// The border comes first, counter-clockwise. Its points and its edges are numbered from zero.
  void add_to_border(MeshPoint point);
  /// False if the border crosses itself.
  [[nodiscard]] bool fill_border();
  /// Does nothing if the point is outside or on the border, or within `gap` of a vertex beside it.
  void insert(MeshPoint point, double gap);
  /// Makes the segment between two points an edge. False if it leaves the polygon, passes another
  /// point, or had to break such an edge.
  bool connect(uint32_t from, uint32_t to);

  /// Removes every edge of the polygon that `edge` is in, which leaves a hole.
  void remove_polygon(uint32_t edge);
  /// Removes edges, longest first, wherever the polygons on both sides make a convex one.
  void merge_polygons();

  std::span<const MeshPoint> points() const { return points_; }
  std::span<const Edge> edges() const { return edges_; }
  MeshPoint start_of(uint32_t edge) const { return edges_[edge].from; }
  MeshPoint end_of(uint32_t edge) const { return start_of(edges_[edge].next); }
  /// Calls `visit` with each edge that leaves a point, until that returns true; then gives the
  /// edge.
  template <class Visit>
  uint32_t find_around(uint32_t point, Visit visit) const {
    const uint32_t first = leaving_[point];
    uint32_t edge = first;
    do {
      if (visit(edge)) return edge;
      edge = edges_[edges_[edge].previous].twin;
    } while (edge != first && edge != kNoEdge);
    return kNoEdge;
  }

 private:
  MeshPoint apex_of(uint32_t edge) const { return start_of(edges_[edge].previous); }
  void chain(uint32_t before, uint32_t after);
  void close_triangle(uint32_t first, uint32_t second, uint32_t third);
  uint32_t add_pair(uint32_t from, uint32_t to);
  bool is_ear(uint32_t edge) const;
  uint32_t edge_facing(uint32_t edge, MeshPoint point) const;
  uint32_t triangle_at(MeshPoint point) const;
  bool can_flip(uint32_t edge) const;
  void flip(uint32_t edge);
  bool should_flip(uint32_t edge) const;
  bool list_crossed(uint32_t from, uint32_t to);

  GrowingList<MeshPoint> points_;
  /// By point, an edge that leaves it. On the border it is the border's own, so turning
  /// counter-clockwise from it meets all the others.
  GrowingList<uint32_t> leaving_;
  GrowingList<Edge> edges_;
  GrowingList<uint32_t> work_;
  GrowingList<uint64_t> by_length_;  ///< An edge in the low half, under a key that sorts it.
  size_t border_size_ = 0;
};

}  // namespace pf::rt
