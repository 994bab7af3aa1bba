#pragma once

#include "runtime/base/objects.hpp"
#include "runtime/grid/world/agent_world.hpp"

namespace pf::rt {

inline constexpr uint32_t kEveryAgent = UINT32_MAX;

/// Cells in a row whose ground, for one agent, is not what the base has.
struct NetEdit {
  uint32_t agent;
  Cell first;
  int32_t length;
  Terrain terrain;
};

/// A game's changes to a grid. Edits are staged, and take effect together at the next commit.
/// Any number of threads may read a world except during `commit`; one may stage meanwhile.
class GridWorld {
 public:
  /// Call it once. The agents' grids must be of one size. Returns PF_OK, PF_OUT_OF_MEMORY,
  /// PF_BAD_ARGUMENT, or PF_UNSUPPORTED_METHOD for an any-angle grid.
  [[nodiscard]] pf_status create(const pf_allocator& allocator, std::span<const BaseAgent> agents);

  // Staging returns PF_OK, PF_OUT_OF_BOUNDS unless every cell is on the map, PF_BAD_ARGUMENT for
  // an empty rectangle or an unknown agent or link, or PF_OUT_OF_MEMORY. A failure stages nothing.

  /// `kBlocked` closes the cells; any other terrain opens them at that cost.
  pf_status set(const Rectangle& cells, Terrain terrain, uint32_t agent = kEveryAgent);
  /// Likewise with a terrain for each cell, row by row. It copies them.
  pf_status stamp(const Rectangle& cells, const Terrain* terrain, uint32_t agent = kEveryAgent);
  /// Gives each agent back the ground that it has in the base.
  pf_status restore(const Rectangle& cells, uint32_t agent = kEveryAgent);
  pf_status switch_link(uint32_t id, bool on);
  /// Sets what lies between two cells, which must share a side.
  pf_status set_edge(Cell from, Cell to, pf_edge edge, uint32_t agent = kEveryAgent);
  /// Replaces all the barriers of a cell.
  pf_status set_barriers(Cell cell, uint32_t barriers, uint32_t agent);
  /// Restores every cell, edge and link.
  pf_status restore_all();

  size_t staged_count() const { return staged_.size(); }
  /// Forgets all but the first `count` staged edits.
  void unstage(size_t count) { staged_.truncate(count); }

  /// Applies the staged edits in order, and repairs what they touch. On PF_OUT_OF_MEMORY the world
  /// is as it was and the edits are still staged.
  [[nodiscard]] pf_status commit();
  /// How many commits have applied an edit.
  uint64_t commit_count() const { return commit_count_; }

  /// Writes an agent's ground, row by row. It fails as staging does.
  pf_status read(const Rectangle& cells, Terrain* terrain, uint32_t agent) const;

  std::span<const AgentWorld> agents() const { return agents_; }
  const AgentWorld& agent(size_t index) const { return agents_[index]; }

  /// Calls `visit(NetEdit)` for the committed difference from the base, by agent and then by row.
  template <class Visit>
  void for_each_net_edit(Visit visit) const {
    for (NetEdit edit{}; find_net_edit(edit); edit.first.x += edit.length) visit(NetEdit{edit});
  }
  /// Calls `visit(agent, cell, barriers)` for each cell whose barriers are not as in the base.
  template <class Visit>
  void for_each_barrier_edit(Visit visit) const {
    for (uint32_t agent = 0; agent < agents_.size(); ++agent) {
      const GridOverlay& ground = agents_[agent].ground();
      for (int32_t y = 0; y <= map_.bottom && ground.steps().barriers() != nullptr; ++y) {
        for (Cell cell{0, y}; ground.row_changed(y) && cell.x <= map_.right; ++cell.x) {
          const uint8_t barriers = ground.steps().barriers_at(cell);
          if (barriers != ground.base().barriers_at(cell)) visit(agent, cell, barriers);
        }
      }
    }
  }
  /// Calls `visit(id, on)` for each link that is not as in the base, by id.
  template <class Visit>
  void for_each_switched_link(Visit visit) const {
    for (uint32_t id = 0; id < switched_.size(); ++id) {
      if (switched_[id] != 0) visit(id, baked_links_[id] == BakedLink::kOff);
    }
  }

 private:
  enum class BakedLink : uint8_t { kAbsent, kOff, kOn };
  enum class Kind : uint8_t { kSet, kStamp, kRestore, kRestoreAll, kBarriers, kLinkOff, kLinkOn };
  struct Staged {
    Kind kind;
    uint32_t agent;
    Rectangle cells;
    size_t value;  ///< A terrain, a place in `stamps_`, a link's id, or a change of barriers.
  };

  bool list_links();
  pf_status check(const Rectangle& cells, uint32_t agent) const;
  pf_status stage(const Staged& edit);
  pf_status stage_cells(const Staged& edit);
  bool apply_to_cells(const Staged& edit, AgentWorld& agent) const;
  static bool apply_to_barriers(const Staged& edit, AgentWorld& agent);
  void apply_to_links(const Staged& edit);
  bool apply_and_repair();
  /// Moves `edit` on to the first that starts at or after it.
  bool find_net_edit(NetEdit& edit) const;

  pf_allocator allocator_{};
  Objects<AgentWorld> agents_;
  Rectangle map_{};
  Buffer<BakedLink> baked_links_;  ///< By id.
  Buffer<uint8_t> switched_;       ///< By id.
  Buffer<uint8_t> switching_;      ///< The same, as the commit under way leaves them.
  GrowingList<Staged> staged_;
  GrowingList<Terrain> stamps_;
  uint64_t commit_count_ = 0;
};

/// Returns the size of the committed edits, and writes them if `bytes` has room. Worlds in the same
/// state give the same bytes.
size_t save_edits(const GridWorld& world, std::span<uint8_t> bytes);
/// Stages what takes `world`, from any state, to the one that was saved. The base must have the
/// same ground, agents and links, but its indexes may differ. A failure stages nothing.
[[nodiscard]] pf_status stage_saved_edits(GridWorld& world, std::span<const uint8_t> bytes);

}  // namespace pf::rt
