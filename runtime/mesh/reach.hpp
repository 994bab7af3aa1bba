#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/core/reach.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::rt {

/// Between two open faces, with no search. `directed` says that some baked link goes one way only.
Reach reach_between(const MeshView& mesh, bool directed, uint32_t from, uint32_t to);

/// Tells which faces can be reached from a start. Where that rests on a one-way link or on a
/// query's exclusions, it floods the faces once a start.
class MeshReach {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, uint32_t face_count) {
    return queue_.allocate(allocator, face_count) && flooded_.allocate(allocator, face_count, 0);
  }

  /// `mesh` must stay as it is while this start is asked about.
  void start_from(const MeshView& mesh, bool directed, const MeshSpots& starts);
  bool reaches(uint32_t face);
  std::span<const uint32_t> reached_faces() {
    flood_until(kNoFace);
    return queue_;
  }

  /// Forgets the start, and floods from `face` over the open edges that `crosses(edge)` allows.
  /// That is asked about every edge of each face that is reached, walls included. Returns those
  /// faces.
  template <class Crosses>
  std::span<const uint32_t> spread(const MeshView& mesh, uint32_t face, Crosses crosses) {
    start_from(mesh, false, {});
    for (add(face); spread_ < queue_.size(); ++spread_) {
      const MeshFace* own = &mesh.faces[queue_[spread_]];
      for (uint32_t edge = own[0].first_edge; edge < own[1].first_edge; ++edge) {
        if (crosses(edge) && mesh.edges[edge].twin != kNoEdge) add(mesh.edges[edge].beyond);
      }
    }
    return queue_;
  }

 private:
  void flood_until(uint32_t face);
  void add(uint32_t face);

  const MeshView* mesh_ = nullptr;
  bool directed_ = false;
  MeshSpots starts_;
  List<uint32_t> queue_;
  size_t spread_ = 0;  ///< How many of the queued faces have been spread from.
  Buffer<uint8_t> flooded_;
};

}  // namespace pf::rt
