#pragma once

#include "runtime/base/objects.hpp"
#include "runtime/grid/world/agent_world.hpp"

namespace pf::rt {

inline constexpr uint32_t kEveryAgent = UINT32_MAX;
inline constexpr uint32_t kMostAddedLinks = 1 << 20;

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
  /// PF_BAD_ARGUMENT, or PF_UNSUPPORTED_METHOD for an any-angle grid. No added links means the
  /// default.
  [[nodiscard]] pf_status create(const pf_allocator& allocator, std::span<const BaseAgent> agents,
                                 uint32_t most_added_links = 0);

  // Staging returns PF_OK, PF_OUT_OF_BOUNDS unless every cell is on the map, PF_BAD_ARGUMENT for
  // an empty rectangle or an unknown agent or link, or PF_OUT_OF_MEMORY. A failure stages nothing.

  /// `kBlocked` closes the cells; any other terrain opens them at that cost.
  pf_status set(const Rectangle& cells, Terrain terrain, uint32_t agent = kEveryAgent);
  /// Likewise with a terrain for each cell, row by row. It copies them.
  pf_status stamp(const Rectangle& cells, const Terrain* terrain, uint32_t agent = kEveryAgent);
  /// Gives each agent back the ground that it has in the base.
  pf_status restore(const Rectangle& cells, uint32_t agent = kEveryAgent);
  pf_status switch_link(uint32_t id, bool on);
  /// Also gives PF_TOO_MANY_LINKS.
  pf_status add_link(const pf_grid_link& link, uint32_t& id);
  /// Likewise with an id from a save, which replaces any link that has it. `check_added` must pass.
  void put_link(uint32_t id, const pf_grid_link& link);
  pf_status check_added(uint32_t id, const pf_grid_link& link) const;
  pf_status remove_link(uint32_t id);
  /// Sets what lies between two cells, which must share a side.
  pf_status set_edge(Cell from, Cell to, pf_edge edge, uint32_t agent = kEveryAgent);
  /// Replaces all the barriers of a cell.
  pf_status set_barriers(Cell cell, uint32_t barriers, uint32_t agent);
  /// Restores every cell, edge and link.
  pf_status restore_all();
  pf_status restore_all_cells() { return stage_cells({Kind::kRestoreAll, kEveryAgent, map_}); }
  void restore_all_links() { links_.restore_all(); }

  /// Stages what makes this world equal to `source` as last committed, in place of anything staged.
  /// The two have the same base and room for links, and it is always the same source. The time
  /// follows what that has changed since, unless this one has taken edits of its own.
  pf_status follow(const GridWorld& source);

  size_t staged_count() const { return staged_.size(); }
  /// Forgets all but the first `count` staged edits of cells.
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
  /// Calls `visit(id, on)` for each link that is not as it was baked or added, by id.
  template <class Visit>
  void for_each_switched_link(Visit visit) const {
    for (uint32_t id = 0; id < links_.end(); ++id) {
      const LinkSetting link = links_.committed(id);
      const bool usually_on = id >= links_.first_added() || links_.baked(id).on;
      if (link.exists && link.on != usually_on) visit(id, link.on);
    }
  }
  /// Calls `visit(id, link)` for each that was added, by id.
  template <class Visit>
  void for_each_added_link(Visit visit) const {
    for (uint32_t id = links_.first_added(); id < links_.end(); ++id) {
      if (const LinkSetting link = links_.committed(id); link.exists) visit(id, link.added);
    }
  }
  const WorldLinks& links() const { return links_; }

 private:
  enum class Kind : uint8_t { kSet, kStamp, kRestore, kRestoreAll, kBarriers };
  struct Staged {
    Kind kind;
    uint32_t agent;
    Rectangle cells;
    size_t value;  ///< A terrain, a place in `stamps_`, or a change of barriers.
  };

  pf_status check(const Rectangle& cells, uint32_t agent) const;
  void diverge() { followed_ = following_ = kDiverged; }
  void stage_link(uint32_t id, const LinkSetting& link);
  pf_status stage_cells(const Staged& edit);
  bool apply_to_cells(const Staged& edit, AgentWorld& agent) const;
  static bool apply_to_barriers(const Staged& edit, AgentWorld& agent);
  bool follow_barriers(const GridOverlay& source, const Rectangle& cells, uint32_t agent);
  /// Stages a stamp, and returns where its terrain goes. Null if memory ran out.
  Terrain* stage_stamp(const Rectangle& cells, uint32_t agent);
  bool follow_cells(const GridWorld& source, uint32_t agent);
  bool apply_and_repair();
  /// Moves `edit` on to the first that starts at or after it.
  bool find_net_edit(NetEdit& edit) const;

  pf_allocator allocator_{};
  Objects<AgentWorld> agents_;
  Rectangle map_{};
  WorldLinks links_;
  GrowingList<Staged> staged_;
  GrowingList<Terrain> stamps_;
  uint64_t commit_count_ = 0;
  /// Stands for a commit count once this world has edits of its own.
  static constexpr uint64_t kDiverged = UINT64_MAX;
  uint64_t followed_ = 0;   ///< The source's commit count that this world is equal to.
  uint64_t following_ = 0;  ///< The same once the staged edits are made.
};

/// Returns the size of the committed edits, and writes them if `bytes` has room. Worlds in the same
/// state give the same bytes.
size_t save_edits(const GridWorld& world, std::span<uint8_t> bytes);
/// Stages what takes `world`, from any state, to the one that was saved. The base must have the
/// same ground, agents and links, but its indexes may differ. A failure stages nothing.
[[nodiscard]] pf_status stage_saved_edits(GridWorld& world, std::span<const uint8_t> bytes);

}  // namespace pf::rt
