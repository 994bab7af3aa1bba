#include "runtime/grid/world/agent_links.hpp"

#include <numeric>

#include "runtime/grid/links/link_storage.hpp"

namespace pf::rt {

bool AgentLinks::create(const pf_allocator& allocator, const GridView& base, GridView& view,
                        const WorldLinks& links) {
  base_ = &base;
  view_ = &view;
  first_added_ = links.first_added();
  if (!slots_.allocate(allocator, added_slot(links.capacity(), kForward)) ||
      !baked_by_id_.allocate(allocator, base.links.size())) {
    return false;
  }
  for (const GridLink& link : base.links) slots_.push(link);
  std::iota(baked_by_id_.begin(), baked_by_id_.end(), 0U);
  std::ranges::sort(baked_by_id_, {},
                    [&](uint32_t slot) { return uint64_t{slots_[slot].id} << 32 | slot; });
  view.links = slots_;
  return index_.create(allocator, view, slots_.capacity());
}

void AgentLinks::count(uint32_t slot, int32_t change) {
  const GridLink& link = slots_[slot];
  const bool is_baked = slot < base_->links.size();
  if (is_baked ? (link.enabled != 0) == (base_->links[slot].enabled != 0) : is_vacant(link)) return;
  changed_ += change;
  if (link.enabled != 0) gained_ += change;
}

void AgentLinks::replace(uint32_t slot, const GridLink& link) {
  while (slots_.size() <= slot) slots_.push({});
  count(slot, -1);
  if (!is_vacant(slots_[slot])) index_.erase(slot, slots_[slot]);
  slots_[slot] = link;
  if (!is_vacant(link)) index_.insert(slot, link);
  count(slot, 1);
  while (!slots_.empty() && is_vacant(slots_.back())) slots_.pop();
  view_->links = slots_;
  needs_survey_ = true;
}

void AgentLinks::change(uint32_t id, const LinkSetting& before, const LinkSetting& after) {
  if (!before.same_ends_and_cost(after)) {
    for (const Side way : {kForward, kBackward}) {
      const bool exists = after.exists && (way == kForward || after.added.one_way == 0);
      GridLink link = exists ? one_way_of(*base_, after.added, id, way) : GridLink{};
      link.cost *= scale_;
      replace(added_slot(id, way), link);
    }
  }
  for_each_slot(id, [&](uint32_t slot) {
    if (slot >= slots_.size() || is_vacant(slots_[slot])) return;
    count(slot, -1);
    slots_[slot].enabled = after.on ? 1 : 0;
    count(slot, 1);
  });
}

void AgentLinks::rescale() {
  const Cost before = std::exchange(scale_, view_->cost_scale() / base_->cost_scale());
  if (before == scale_) return;
  for (GridLink& link : slots_) link.cost = link.cost / before * scale_;
}

void AgentLinks::notice(const Rectangle& cells) {
  needs_survey_ = needs_survey_ || (!slots_.empty() && index_.shortcuts.outdated_by(*view_, cells));
}

void AgentLinks::settle() {
  if (std::exchange(needs_survey_, false)) index_.shortcuts.survey(*view_);
}

}  // namespace pf::rt
