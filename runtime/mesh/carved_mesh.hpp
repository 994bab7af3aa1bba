#pragma once

#include "runtime/base/growing_list.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// A copy of a mesh in which some faces are broken into triangles, called pieces, that can be split
/// and removed. Every change keeps it a mesh that searches can run on as they do on a baked one.
/// Faces keep their numbers, and pieces come after them, so only the first reset takes time that
/// follows the mesh's size. A call that returns false has run out of memory, and needs a reset.
class CarvedMesh {
 public:
  explicit CarvedMesh(const pf_allocator& allocator = {});

  /// Takes back every change. `base` must be the same mesh each time, and outlive this.
  [[nodiscard]] bool reset(const MeshView& base, const MeshOverlay& overlay);
  /// Brings heights, vertex numbers and links up to date with the pieces.
  [[nodiscard]] bool finish();
  /// It changes with each call here. Until `finish`, only its edges and faces can be read.
  const MeshView& view() const { return view_; }

  /// Breaks a face into pieces, unless it is a piece or has them already.
  [[nodiscard]] bool break_up(uint32_t face);
  /// `point` must be strictly inside the piece.
  [[nodiscard]] bool split_piece(uint32_t piece, MeshPoint point);
  /// Makes `edge` two edges that meet at `point`. The face beyond must be a piece, or closed, and
  /// all the new triangles must run counter-clockwise.
  [[nodiscard]] bool split_edge(uint32_t edge, MeshPoint point);
  /// Swaps `edge` for the other diagonal of its two pieces, which must make a convex quadrilateral.
  void flip(uint32_t edge);
  void remove(uint32_t piece) { faces_[piece].source = kNoFace; }

 private:
  /// What an edge keeps when it moves to another piece.
  struct Side {
    MeshPoint from;
    Vertex vertex = kNoVertex;
    uint32_t twin = kNoEdge;
  };

  bool copy_base();
  void update_view();
  void touch(uint32_t face);
  Side side_at(uint32_t edge) const;
  uint32_t add_piece(uint32_t whole);
  void set_sides(uint32_t piece, const Side& first, const Side& second, const Side& third);
  uint32_t split_one_side(uint32_t edge, MeshPoint point);
  void join(uint32_t edge, uint32_t twin);
  bool number_vertices();
  bool move_links();

  const MeshView* base_ = nullptr;
  MeshView view_;
  GrowingList<MeshEdge> edges_;
  GrowingList<MeshFace> faces_;
  GrowingList<MeshPiece> pieces_;
  GrowingList<double> heights_;
  GrowingList<double> edge_heights_;
  GrowingList<MeshLinkRecord> links_;
  GrowingList<Vertex> link_ends_;
  GrowingList<Side> ring_;  ///< What is left of the face that is being broken up.
  /// The base's faces that differ from it here. The list has room for them all.
  GrowingList<uint32_t> touched_;
  GrowingList<uint8_t> is_touched_;
  size_t touched_count_ = 0;
};

}  // namespace pf::rt
