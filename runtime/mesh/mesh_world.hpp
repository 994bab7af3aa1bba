#pragma once

#include <bit>
#include <functional>

#include "runtime/base/objects.hpp"
#include "runtime/mesh/closed_margins.hpp"

namespace pf::rt {

/// A game's changes to a mesh: closed faces, and links that are switched off. Edits are staged, and
/// take effect together at the next commit.
class MeshWorld {
 public:
  /// The agents' meshes must outlive the world.
  [[nodiscard]] pf_status create(const pf_allocator& allocator,
                                 std::span<const std::reference_wrapper<const BakedMesh>> agents);

  /// `kind` is PF_EDIT_FACE or PF_EDIT_LINK. PF_BAD_ARGUMENT if it is past the limit.
  pf_status set(pf_edit_kind kind, uint32_t index, bool on);
  /// Unlike `set`, which saved edits go through, this refuses a number below the source's first.
  pf_status set_face(uint32_t face, bool open) {
    return face < first_face_ ? PF_BAD_ARGUMENT : set(PF_EDIT_FACE, face, open);
  }
  pf_status switch_link(uint32_t id, bool on) { return set(PF_EDIT_LINK, id, on); }
  void restore_all();
  /// On PF_OUT_OF_MEMORY the meshes stay as they were, and the edits stay staged.
  pf_status commit();

  uint64_t commit_count() const { return commit_count_; }
  /// The agent's mesh as last committed.
  const MeshView& view(size_t agent) const { return agents_[agent].view; }
  size_t agent_count() const { return agents_.size(); }
  const BakedMesh& base(size_t agent) const { return *agents_[agent].base; }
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
    /// Swaps the staged and committed states, so a second call undoes the first.
    void exchange();
    void settle();
    std::span<const uint64_t> off() const {
      return {committed.data(), off_count > 0 ? committed.size() : 0};
    }
  };
  struct AgentMesh {
    const BakedMesh* base = nullptr;
    ClosedMargins margins;
    MeshView view;
  };

  bool update_views();

  const Switches& of(pf_edit_kind kind) const { return kind == PF_EDIT_FACE ? faces_ : links_; }

  Switches faces_;
  Switches links_;
  uint32_t first_face_ = 0;
  Objects<AgentMesh> agents_;
  uint64_t commit_count_ = 0;
};

/// Returns the size of the committed edits, and writes them if `bytes` has room.
size_t save_edits(const MeshWorld& world, std::span<uint8_t> bytes);
/// Stages what takes `world`, from any state, to the one that was saved. A failure stages nothing.
[[nodiscard]] pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes);

}  // namespace pf::rt
