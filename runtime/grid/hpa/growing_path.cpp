#include "runtime/grid/hpa/growing_path.hpp"

#include "runtime/grid/links.hpp"
#include "runtime/grid/waypoints.hpp"

namespace pf::rt {
namespace {

// Bounds the work of looking for a loop.
constexpr size_t kMostUnsettled = 64;

}  // namespace

bool GrowingPath::allocate(const pf_allocator& allocator, size_t capacity, int32_t reach) {
  reach_ = reach;
  return points_.allocate(allocator, capacity) && link_ids_.allocate(allocator, capacity);
}

void GrowingPath::clear() {
  points_.clear();
  settled_ = 0;
}

// Ends the path at `cell` if an unsettled segment passes through it.
bool GrowingPath::cut_loop_at(Cell cell) {
  if (settled_ == 1 && same_cell(points_[0], cell)) {
    points_.resize(1);
    return true;
  }
  for (size_t end = settled_; end < points_.size(); ++end) {
    const bool passes = link_ids_[end] == kNoLink
                            ? lies_between(points_[end - 1], cell, points_[end])
                            : same_cell(cell, points_[end]);
    if (!passes || same_cell(cell, points_[end - 1])) continue;
    points_[end] = cell;
    points_.resize(end + 1);
    return true;
  }
  return false;
}

bool GrowingPath::add(Cell cell, const GridLink* link) {
  if (cut_loop_at(cell)) return true;
  const size_t count = points_.size();
  if (link == nullptr && count >= 2 && link_ids_[count - 1] == kNoLink &&
      lies_between(points_[count - 2], points_[count - 1], cell)) {
    points_.pop();
  }
  if (!points_.try_push(cell)) return false;
  link_ids_[points_.size() - 1] = link != nullptr ? link->id : kNoLink;

  const auto is_far = [&](Cell point) {
    return std::max(std::abs(point.x - cell.x), std::abs(point.y - cell.y)) > reach_;
  };
  while (settled_ == 0 || is_far(points_[settled_]) || points_.size() - settled_ > kMostUnsettled) {
    if (++settled_ == points_.size()) break;
  }
  return true;
}

}  // namespace pf::rt
