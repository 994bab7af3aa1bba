#pragma once

#include <functional>

#include "runtime/base/objects.hpp"
#include "runtime/mesh/world/edited_mesh.hpp"

namespace pf::rt {

/// A game's changes to a mesh: closed faces, obstacles and links. Edits are staged, and take effect
/// together at the next commit. pf.h says what each returns.
class MeshWorld {
 public:
  /// The agents' meshes must outlive the world.
  [[nodiscard]] pf_status create(const pf_allocator& allocator,
                                 std::span<const std::reference_wrapper<const BakedMesh>> agents);

  pf_status set_face(uint32_t face, bool open);
  pf_status switch_link(uint32_t id, bool on);
  pf_status add_link(const pf_mesh_link& link, uint32_t& id);
  pf_status remove_link(uint32_t id);
  pf_status add_obstacle(const pf_obstacle& obstacle, uint32_t& id);
  pf_status move_obstacle(uint32_t id, pf_position base, pf_offset heading);
  pf_status remove_obstacle(uint32_t id);
  void restore_all();
  /// Stages what makes this equal another world of the same map, as that was last committed.
  pf_status follow(const MeshWorld& source);
  /// On PF_OUT_OF_MEMORY the meshes stay as they were, and the edits stay staged.
  pf_status commit();

  uint64_t commit_count() const { return commit_count_; }
  /// Even a commit that fails may move the meshes, under a search that runs in slices.
  uint64_t attempt_count() const { return attempt_count_; }
  size_t agent_count() const { return agents_.size(); }
  const EditedMesh& agent(size_t index) const { return agents_[index]; }
  const MeshEdits& edits() const { return edits_; }

  /// Calls `visit(pf_edit)` for each way in which the last commit left the world unlike its map.
  template <class Visit>
  void for_each_edit(Visit visit) const {
    const auto list = [&](const auto& table, pf_edit_kind kind, uint32_t value, auto test) {
      for (uint32_t index = 0; index < table.committed().size(); ++index) {
        if (std::invoke(test, table.committed()[index])) visit(pf_edit{kind, index, value});
      }
    };
    list(edits_.closed, PF_EDIT_FACE, 0, std::identity());
    list(edits_.obstacles, PF_EDIT_OBSTACLE, 1, &Obstacle::exists);
    list(edits_.links, PF_EDIT_MESH_LINK, 1, &LinkState::is_added);
    list(edits_.links, PF_EDIT_LINK, 0, &LinkState::is_off);
  }

 private:
  friend pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes);

  bool has_link(uint32_t id) const;
  bool has_obstacle(uint32_t id) const;
  pf_status check(const pf_mesh_link& link) const;
  bool update_agents();

  MeshEdits edits_;
  uint32_t first_face_ = 0, face_end_ = 0;
  uint32_t baked_link_end_ = 0;  ///< Links that are added have ids from here.
  /// No id below these is free, so that adding many takes time that follows their number.
  uint32_t first_free_link_ = 0, first_free_obstacle_ = 0;
  Objects<EditedMesh> agents_;
  uint64_t commit_count_ = 0, attempt_count_ = 0;
};

/// Returns the size of the committed edits, and writes them if `bytes` has room.
size_t save_edits(const MeshWorld& world, std::span<uint8_t> bytes);
/// Stages what takes `world`, from any state, to the one that was saved. A failure stages nothing.
[[nodiscard]] pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes);

}  // namespace pf::rt
