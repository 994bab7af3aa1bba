#pragma once

#include "runtime/mesh/baked_mesh.hpp"
#include "runtime/mesh/world/carver.hpp"
#include "runtime/mesh/world/covered_faces.hpp"
#include "runtime/mesh/world/edge_splitter.hpp"
#include "runtime/mesh/world/mesh_edits.hpp"

namespace pf::rt {

/// A *cutter* is an obstacle or a closed face, grown by one agent's radius. This knows which
/// cutters lie on each of that agent's faces. A call that returns false has run out of memory.
class Cutters {
 public:
  /// Both must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const BakedMesh& mesh,
                              const MeshEdits& edits);

  /// Catches up with the edits that are being committed.
  [[nodiscard]] bool update();
  /// The faces that must be carved again, from now until `settle`.
  std::span<const uint32_t> dirty() const { return dirty_; }
  void settle();
  bool empty() const { return use_count_ == 0; }

  /// Sets `patch` to what is left of a face, or to nothing if the face is untouched.
  [[nodiscard]] bool carve(uint32_t face, std::optional<Patch>& patch);
  /// Whether a segment meets an obstacle or a closed face itself, and not just its margin, among
  /// those on `face`. It also says so if memory runs out, and then clears `has_room`.
  bool blocks(uint32_t face, MeshPoint from, MeshPoint to, bool& has_room);

 private:
  /// A face of `walls_` by its number, or an obstacle by its id plus their count.
  using Key = uint32_t;
  static constexpr uint32_t kNone = UINT32_MAX;

  /// A cutter on a face, or beside it where it may split their common edge.
  struct Use {
    Key key;
    uint32_t face;
    Bounds bounds;
    uint32_t next_on_face, next_of_cutter;
    bool is_beside;
  };

  bool add_outline(Key key, double radius, Outlines& outlines);
  void mark_dirty(uint32_t face);
  bool add_use(Key key, uint32_t face, const Bounds& bounds, bool is_beside);
  void remove(Key key);
  bool add(Key key);
  bool split_edge(uint32_t edge);

  const BakedMesh* mesh_ = nullptr;
  const MeshEdits* edits_ = nullptr;
  /// Closed faces are measured on the ground as it was before the radius shrank it, since that may
  /// have left nothing of them.
  const MeshView* walls_ = nullptr;
  Buffer<uint32_t> by_source_;  ///< The faces of `walls_`.

  GrowingList<Use> uses_;
  uint32_t free_use_ = kNone;
  size_t use_count_ = 0;
  GrowingList<uint32_t> first_of_cutter_;
  Buffer<uint32_t> first_on_face_;
  List<uint32_t> dirty_;
  Buffer<bool> is_dirty_;

  GrowingList<RealPoint> core_;
  Outlines own_, others_;
  CoveredFaces covered_;
  EdgeSplitter splitter_;
  Carver carver_;
};

}  // namespace pf::rt
