#include "runtime/grid/hpa/path_refiner.hpp"

#include "runtime/grid/waypoints.hpp"

namespace pf::rt {
namespace {

// How many of the latest waypoints tightening may still move.
constexpr size_t kLoosePoints = 4;
static_assert(kLoosePoints <= TautString::kMostKept);

constexpr Cost kAnyCost = kNoCost - 1;

}  // namespace

bool PathRefiner::allocate(const pf_allocator& allocator, WindowLimit limit, size_t capacity,
                           int32_t reach) {
  return field_.allocate(allocator, limit) && steps_.allocate(allocator, limit.area) &&
         path_.allocate(allocator, capacity, reach);
}

void PathRefiner::begin(const GridView& grid, Cell start) {
  grid_ = &grid;
  status_ = PF_OK;
  path_.clear();
  add_point(start);
  string_.reset(reached_ = walked_ = start);
}

void PathRefiner::go_straight(Cell to) {
  catch_up();
  if (status_ == PF_OK) walk_to(reached_ = to);
}

void PathRefiner::go_by_link(const GridLink& link) {
  catch_up();
  empty_string();
  add_point(link.to, &link);
  string_.reset(reached_ = walked_ = link.to);
}

bool PathRefiner::try_within(const Rectangle& window, Cell to, Cost most) {
  catch_up();
  if (status_ != PF_OK || !find_steps(window, to, most)) return false;
  take_steps(steps_.size());
  reached_ = to;
  return true;
}

void PathRefiner::go_within(const Rectangle& window, Cell to) {
  if (!try_within(window, to, kAnyCost) && status_ == PF_OK) status_ = PF_DAMAGED;
}

void PathRefiner::go_loosely_within(const Rectangle& window, Cell to) {
  if (!same_cell(walked_, reached_)) {
    if (!find_steps(window.joined_with(loose_window_), to, kAnyCost)) {
      status_ = PF_DAMAGED;
      return;
    }
    // As far as the cell where they enter `window` for the last time.
    size_t count = steps_.size();
    while (count > 0 && window.contains(count > 1 ? steps_[count - 2] : walked_)) --count;
    take_steps(count);
  }
  loose_window_ = window;
  reached_ = to;
}

void PathRefiner::finish() {
  catch_up();
  empty_string();
  path_.settle_all();
}

bool PathRefiner::find_steps(const Rectangle& window, Cell to, Cost most) {
  field_.load(*grid_, window);
  field_.spread_from(to);
  if (field_.cost(walked_) > most) return false;
  steps_.clear();
  field_.descend(walked_, [&](Cell cell) { steps_.push(cell); });
  return true;
}

void PathRefiner::take_steps(size_t count) {
  for (size_t step = 0; step < count; ++step) {
    if (step + 1 == count || grid_->terrain != nullptr ||
        !lies_between(walked_, steps_[step], steps_[step + 1])) {
      walk_to(steps_[step]);
    }
  }
}

void PathRefiner::catch_up() {
  if (same_cell(walked_, reached_)) return;
  if (find_steps(loose_window_, reached_, kAnyCost)) {
    take_steps(steps_.size());
  } else {
    status_ = PF_DAMAGED;
  }
}

// With terrain, sight says nothing of cost, so there is no string to pull.
void PathRefiner::walk_to(Cell cell) {
  walked_ = cell;
  if (grid_->terrain != nullptr) return add_point(cell);
  string_.extend(grid_->open, cell);
  while (string_.size() > kLoosePoints) add_point(string_.advance());
}

void PathRefiner::empty_string() {
  while (string_.size() > 1) add_point(string_.advance());
}

void PathRefiner::add_point(Cell cell, const GridLink* link) {
  if (!path_.add(cell, link)) status_ = PF_OUT_OF_NODES;
}

}  // namespace pf::rt
