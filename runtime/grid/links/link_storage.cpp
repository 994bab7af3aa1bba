#include "runtime/grid/links/link_storage.hpp"

namespace pf::rt {

pf_status check_link(const GridView& grid, const pf_grid_link& link) {
  if (!grid.contains(link.from) || !grid.contains(link.to)) return PF_OUT_OF_BOUNDS;
  const bool priced = link.cost >= 0 && link.cost <= static_cast<double>(kMaxLinkCost);
  return priced && !same_cell(link.from, link.to) ? PF_OK : PF_BAD_ARGUMENT;
}

GridLink one_way_of(const GridView& grid, const pf_grid_link& link, uint32_t id, Side way) {
  const auto cost =
      std::max<Cost>(std::llround(link.cost * static_cast<double>(grid.cost_scale())), 1);
  return way == kForward ? GridLink{link.from, link.to, cost, id, 1}
                         : GridLink{link.to, link.from, cost, id, 1};
}

bool LinkStorage::create(const pf_allocator& allocator, std::span<const pf_grid_link> links,
                         GridView& grid) {
  if (!links_.allocate(allocator, 2 * links.size())) return false;
  for (uint32_t id = 0; id < links.size(); ++id) {
    links_.push(one_way_of(grid, links[id], id, kForward));
    if (links[id].one_way == 0) links_.push(one_way_of(grid, links[id], id, kBackward));
  }
  std::ranges::sort(links_, {}, [&](const GridLink& link) {
    return uint64_t{grid.cell_number(link.from)} << 32 | link.id;
  });
  grid.links = links_;
  return index_.create(allocator, grid, links_.size());
}

}  // namespace pf::rt
