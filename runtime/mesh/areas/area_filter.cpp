#include "runtime/mesh/areas/area_filter.hpp"

namespace pf::rt {

bool AreaFilter::allocate(const pf_allocator& allocator, const AreaCosts& baked) {
  baked_ = &baked;
  if (!own_.allocate(allocator, baked.costs.size()) ||
      !closed_.allocate(allocator, (baked.source_areas.size() + 63) / 64)) {
    return false;
  }
  std::ranges::copy(baked.costs, own_.begin());
  update(false);
  return true;
}

void AreaFilter::update(bool shuts_others) {
  costs_ = {baked_->source_areas, own_};
  as_baked_ = std::ranges::equal(own_, baked_->costs);
  excludes_ = std::ranges::count(own_, HUGE_VAL) != 0;
  if (!excludes_ || !shuts_others) return;
  std::ranges::fill(closed_, 0);
  for (size_t source = 0; source < costs_.source_areas.size(); ++source) {
    if (own_[costs_.source_areas[source]] == HUGE_VAL)
      closed_[source / 64] |= uint64_t{1} << (source % 64);
  }
}

}  // namespace pf::rt
