#include "runtime/grid/grid_path.hpp"

#include "runtime/grid/links.hpp"
#include "runtime/grid/sight.hpp"

namespace pf::rt {

bool GridPath::reserve(const pf_allocator& allocator, size_t most_points, size_t most_links) {
  if (most_points <= points_.capacity()) return true;
  most_links = std::min(most_links, most_points);
  return points_.allocate(allocator, most_points) && links_.allocate(allocator, most_links) &&
         written_links_.allocate(allocator, most_links);
}

bool GridPath::jump_to(Cell cell, uint32_t link) {
  stretch_ = points_.size();
  return links_.try_push({static_cast<uint32_t>(stretch_), link}) && points_.try_push(cell);
}

bool GridPath::step_to(Cell cell) {
  return all_steps(moves, points_.back(), cell, [&](Cell, Cell next) { return try_walk_to(next); });
}

bool GridPath::prepend(Cell cell) {
  const bool walks_on = points_.size() > 1 && (links_.empty() || links_[0].point > 1);
  if (!walks_on || !lies_between(moves, cell, points_[0], points_[1])) {
    if (!points_.try_push(cell)) return false;
    std::rotate(points_.begin(), points_.end() - 1, points_.end());
    for (pf_link_use& use : links_) ++use.point;
  }
  points_[0] = cell;
  return true;
}

bool GridPath::adopt(size_t point_count, size_t link_count) {
  if (point_count > points_.capacity() || link_count > links_.capacity()) return false;
  if (!is_staggered(moves) || point_count == 0) {
    points_.resize(point_count);
    links_.resize(link_count);
    stretch_ = link_count > 0 ? links_.back().point : 0;
    return true;
  }
  // Searches merge only steps that are alike in offset coordinates, so staggered ones merge here.
  const Cell* written = points_.data();
  const pf_link_use* uses = links_.data();
  start_at(written[0]);
  for (size_t point = 1; point < point_count; ++point) {
    if (links_.size() == link_count || uses[links_.size()].point != point) {
      walk_to(written[point]);
    } else if (!jump_to(written[point], uses[links_.size()].link)) {
      return false;
    }
  }
  return true;
}

void GridPath::copy_from(const GridPath& other, size_t count) {
  points_.resize(count);
  std::copy_n(other.points_.begin(), count, points_.begin());
  links_.clear();
  for (const pf_link_use use : other.links_) {
    if (use.point < count) links_.push(use);
  }
}

Cost GridPath::cost_from(const GridView& grid, size_t first) const {
  Cost total = 0;
  for (size_t point = first; point < points_.size() && total < kNoCost; ++point) {
    const Cell from = points_[point - 1];
    const Cell to = points_[point];
    const pf_link_use* use = std::ranges::find(links_, point, &pf_link_use::point);
    if (use == links_.end()) {
      total += grid.open.test(from) && grid.open.test(to) && sees(grid, from, to)
                   ? walk_cost(grid, from, to)
                   : kNoCost;
      continue;
    }
    const GridLink* link = link_with_id(grid, from, use->link);
    total +=
        link != nullptr && same_cell(link->to, to) && is_usable(grid, *link) ? link->cost : kNoCost;
  }
  return std::min(total, kNoCost);
}

void GridPath::reverse() {
  std::ranges::reverse(points_);
  std::ranges::reverse(links_);
  for (pf_link_use& use : links_) use.point = static_cast<uint32_t>(points_.size()) - use.point;
}

Cost GridPath::smooth(const GridView& grid, const Pricing& pricing) {
  Cost saving = 0;
  size_t kept = 0;
  size_t begin = 0;
  for (size_t link = 0; link <= links_.size(); ++link) {
    const size_t end = link < links_.size() ? links_[link].point : points_.size();
    const std::span<Cell> stretch(points_.data() + kept, end - begin);
    std::memmove(stretch.data(), points_.data() + begin, stretch.size_bytes());
    const size_t count = smooth_points(grid, stretch, saving, pricing);
    kept += count;
    begin = end;
    if (link < links_.size()) links_[link].point = static_cast<uint32_t>(kept);
  }
  points_.resize(kept);
  return saving;
}

size_t GridPath::write(bool steps, Cell origin, std::span<Cell> out) {
  size_t count = 0;
  written_links_.clear();
  const bool is_padded = points_.size() + kWaypointPadding <= points_.capacity();
  const StepWriter writer = is_padded ? write_steps_ : write_every_step;
  for_each_stretch([&](std::span<const Cell> stretch) {
    if (count > 0)
      written_links_.push({static_cast<uint32_t>(count), links_[written_links_.size()].link});
    const std::span<Cell> rest = out.subspan(std::min(count, out.size()));
    if (!steps && stretch.size() <= rest.size()) std::ranges::copy(stretch, rest.begin());
    count += steps ? writer(moves, stretch, rest) : stretch.size();
  });
  if (count <= out.size() && !same_cell(origin, {0, 0})) {
    for (Cell& cell : out.first(count)) cell = {cell.x + origin.x, cell.y + origin.y};
  }
  return count;
}

}  // namespace pf::rt
