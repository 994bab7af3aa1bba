#include "runtime/grid/world/world_links.hpp"

namespace pf::rt {

bool WorldLinks::create(const pf_allocator& allocator, std::span<const GridLink> baked,
                        uint32_t most_added) {
  size_t count = 0;
  for (const GridLink& link : baked) count = std::max(count, size_t{link.id} + 1);
  const size_t room = count + most_added;
  if (!baked_.allocate(allocator, count, Baked::kAbsent) || !committed_.allocate(allocator, room) ||
      !staged_.allocate(allocator, room) || !set_by_.allocate(allocator, room) ||
      !is_touched_.allocate(allocator, room) || !touched_.allocate(allocator, room)) {
    return false;
  }
  for (const GridLink& link : baked) baked_[link.id] = link.enabled != 0 ? Baked::kOn : Baked::kOff;
  for (uint32_t id = 0; id < count; ++id) stage(id, this->baked(id));
  keep(0);
  return true;
}

LinkSetting WorldLinks::baked(uint32_t id) const {
  if (id >= first_added()) return {};
  return {.exists = baked_[id] != Baked::kAbsent, .on = baked_[id] == Baked::kOn};
}

void WorldLinks::stage(uint32_t id, const LinkSetting& setting) {
  for (; end_ <= id; ++end_) {
    committed_[end_] = staged_[end_] = {};
    set_by_[end_] = 0;
    is_touched_[end_] = false;
  }
  if (!std::exchange(is_touched_[id], true)) touched_.push(id);
  staged_[id] = setting;
  if (!setting.exists) maybe_free_ = std::min(maybe_free_, id);
}

uint32_t WorldLinks::free_id() {
  maybe_free_ = std::max(maybe_free_, first_added());
  while (staged(maybe_free_).exists) ++maybe_free_;
  return maybe_free_;
}

void WorldLinks::restore_all() {
  for (uint32_t id = 0; id < end_; ++id) stage(id, baked(id));
}

void WorldLinks::keep(uint64_t commit) {
  committed_end_ = end_;
  while (!touched_.empty()) {
    const uint32_t id = touched_.pop();
    is_touched_[id] = false;
    committed_[id] = staged_[id];
    set_by_[id] = last_commit_ = commit;
  }
}

void WorldLinks::unstage() {
  while (!touched_.empty()) {
    const uint32_t id = touched_.pop();
    is_touched_[id] = false;
    staged_[id] = committed_[id];
    maybe_free_ = std::min(maybe_free_, id);
  }
}

}  // namespace pf::rt
