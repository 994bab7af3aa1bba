// Splits a set of faces in two along a cut with few entrances, by inertial flow (Schild and Sommer,
// "On Balanced Separators in Road Networks", 2015). The faces at the two ends of a direction are a
// source and a sink, and a greatest flow between them ends at a least cut. Such a cut keeps to
// walls and narrow places, where a straight one would zigzag round every long face in its way.
#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

class FaceSplitter {
 public:
  struct Face {
    MeshPoint centre;
    uint32_t number;
  };

  /// `mesh` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const MeshView& mesh);

  /// Each face of the mesh, for the calls below to reorder.
  std::span<Face> faces() { return faces_; }
  /// Puts one half of at least two faces first, and returns its size, which is from a third to two
  /// thirds of them. The cut has few samples of this spacing.
  size_t split(std::span<Face> faces, double spacing);

 private:
  enum Role : uint8_t { kOutside, kSource, kFree, kReached, kSink };

  uint32_t least_cut(std::span<Face> faces, MeshPoint direction, uint32_t to_beat);
  uint32_t augment(std::span<const Face> faces);
  uint32_t push_through(uint32_t last_edge);

  const MeshView* mesh_ = nullptr;
  Buffer<Face> faces_;
  Buffer<Role> roles_;        ///< By face, as are the next two.
  Buffer<bool> is_first_;     ///< In the best split so far.
  Buffer<uint32_t> came_by_;  ///< The edge over which the latest search reached it.
  Buffer<uint8_t> capacity_;  ///< By edge, as is the next.
  Buffer<uint8_t> residual_;
  List<uint32_t> queue_;
};

}  // namespace pf::rt
