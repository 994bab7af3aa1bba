#pragma once

#include <bit>

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// A game's changes to a mesh: closed faces, and links that are switched off. Edits are staged, and
/// take effect together at the next commit.
class MeshWorld {
 public:
  /// Each agent's mesh, in the faces that the source has.
  [[nodiscard]] pf_status create(const pf_allocator& allocator, std::span<const MeshView> agents);

  /// `kind` is PF_EDIT_FACE or PF_EDIT_LINK. PF_BAD_ARGUMENT if there is no such thing.
  pf_status set(pf_edit_kind kind, uint32_t index, bool on);
  pf_status switch_link(uint32_t id, bool on) { return set(PF_EDIT_LINK, id, on); }
  void restore_all();
  pf_status commit();

  uint64_t commit_count() const { return commit_count_; }
  const MeshView& view(size_t agent) const { return views_[agent]; }
  std::span<const MeshView> views() const { return {views_.data(), views_.size()}; }
  /// One more than the highest number of that kind.
  uint32_t limit(pf_edit_kind kind) const { return of(kind).limit; }

  /// Calls `visit(index)` for each that the last commit left closed or switched off.
  template <class Visit>
  void for_each_off(pf_edit_kind kind, Visit visit) const {
    const Buffer<uint64_t>& off = of(kind).committed;
    for (uint32_t word = 0; word < off.size(); ++word) {
      for (uint64_t bits = off[word]; bits != 0; bits &= bits - 1) {
        visit(word * 64 + static_cast<uint32_t>(std::countr_zero(bits)));
      }
    }
  }

 private:
  /// A set bit is off.
  struct Switches {
    uint32_t limit = 0;
    Buffer<uint64_t> staged;
    Buffer<uint64_t> committed;
    List<uint32_t> touched;  ///< Words, so that a commit's time follows its edits.
    Buffer<uint8_t> is_touched;
    size_t off_count = 0;

    bool allocate(const pf_allocator& allocator);
    void stage(uint32_t word, uint64_t bits);
    std::span<const uint64_t> commit();
  };

  const Switches& of(pf_edit_kind kind) const { return kind == PF_EDIT_FACE ? faces_ : links_; }

  Switches faces_;
  Switches links_;
  Buffer<MeshView> views_;
  uint64_t commit_count_ = 0;
};

/// Returns the size of the committed edits, and writes them if `bytes` has room.
size_t save_edits(const MeshWorld& world, std::span<uint8_t> bytes);
/// Stages what takes `world`, from any state, to the one that was saved. A failure stages nothing.
[[nodiscard]] pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes);

}  // namespace pf::rt
