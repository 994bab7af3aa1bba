#pragma once

#include "runtime/grid/world/world_links.hpp"

namespace pf::rt {

/// The links of one agent's view of a world. The map's own keep their slots, and each added id has
/// two after them. So no slot moves when another link comes or goes.
class AgentLinks {
 public:
  /// Points `view`, a copy of `base`, here. Both must outlive this.
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& base, GridView& view,
                            const WorldLinks& links);

  /// The same call with the settings exchanged undoes it.
  void change(uint32_t id, const LinkSetting& before, const LinkSetting& after);
  /// Follows the view's cost scale.
  void rescale();
  /// Says that these cells have changed.
  void notice(const Rectangle& cells);
  /// Ends a commit, by bringing the shortcuts up to date.
  void settle();

  /// Calls `visit(slot)` for each that the id has or had.
  template <class Visit>
  void for_each_slot(uint32_t id, Visit visit) const {
    if (id >= first_added_) {
      for (const Side way : {kForward, kBackward}) visit(added_slot(id, way));
      return;
    }
    const auto id_of = [&](uint32_t slot) { return base_->links[slot].id; };
    for (const uint32_t slot : std::ranges::equal_range(baked_by_id_, id, {}, id_of)) visit(slot);
  }
  /// Calls `visit(cell)` for both ends of the link as it is with this setting.
  template <class Visit>
  void for_each_end(uint32_t id, const LinkSetting& setting, Visit visit) const {
    const auto both = [&](const auto& link) {
      for (const Cell end : {link.from, link.to}) visit(end);
    };
    if (id < first_added_) return for_each_slot(id, [&](uint32_t slot) { both(slots_[slot]); });
    if (setting.exists) both(setting.added);
  }

  bool unchanged() const { return changed_ == 0; }
  /// Whether no link is on that was not so in the base.
  bool only_dearer() const { return gained_ == 0; }

 private:
  uint32_t added_slot(uint32_t id, Side way) const {
    return static_cast<uint32_t>(base_->links.size()) + 2 * (id - first_added_) + way;
  }
  void count(uint32_t slot, int32_t change);
  void replace(uint32_t slot, const GridLink& link);

  const GridView* base_ = nullptr;
  GridView* view_ = nullptr;
  uint32_t first_added_ = 0;
  List<GridLink> slots_;
  Buffer<uint32_t> baked_by_id_;
  LinkIndex index_;
  Cost scale_ = 1;  ///< The view's cost units in one of the base's.
  bool needs_survey_ = false;
  int32_t changed_ = 0;
  int32_t gained_ = 0;
};

}  // namespace pf::rt
