#include "runtime/grid/hpa/cost_field.hpp"

#include <array>

namespace pf::rt {
namespace {

// A terrain so dear that any step on it is too far.
constexpr Cost kWall = Cost{1} << 46;

constexpr uint8_t kBelow = 1;
constexpr uint8_t kAbove = 2;

constexpr std::array<Cell, 8> kHeadings{
    {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

}  // namespace

bool CostField::allocate(const pf_allocator& allocator, WindowLimit limit) {
  const auto side = static_cast<size_t>(limit.side) + 2;
  const size_t cells = limit.area + 3 * side;
  return steps_.allocate(allocator, cells) && costs_.allocate(allocator, cells) &&
         unsent_.allocate(allocator, side);
}

// Borrows `costs_`.
void CostField::load_terrain(const GridView& grid) {
  std::fill_n(costs_.data(), pitch_ * (window_.height() + 2) + 1, kWall);
  const Rectangle window = window_;
  for (int32_t y = window.top; y <= window.bottom; ++y) {
    for (int32_t left = window.left; left <= window.right; left += BitGrid::kWindow) {
      const int32_t count = std::min(BitGrid::kWindow, window.right + 1 - left);
      Cost* cells = &costs_[index_of({left, y})];
      const Terrain* terrain =
          grid.terrain != nullptr ? grid.terrain + grid.cell_number({left, y}) : nullptr;
      uint64_t open = grid.open.rows.bits_from(grid.open.rows.index({left, y}));
      for (int32_t x = 0; x < count; ++x, open >>= 1) {
        cells[x] = (~open & 1) * kWall + (terrain != nullptr ? terrain[x] : kPlain);
      }
    }
  }
}

void CostField::load(const GridView& grid, const Rectangle& window) {
  window_ = window;
  pitch_ = static_cast<size_t>(window.width()) + 1;
  load_terrain(grid);
  const Cost no_diagonals = grid.moves == Moves::kFour ? kWall : 0;
  const Cost* here = costs_.data();
  const Cost* below = here + pitch_;
  const size_t end = pitch_ * (window.height() + 1);
  steps_[0] = {kFar, kFar, kFar, kFar};
  for (size_t at = 1; at < end; ++at) {
    const auto diagonal = [&](size_t across) {
      const Cost beside = (here[across] | below[at] | no_diagonals) & kWall;
      return kDiagonal * (here[at] + below[across] + beside);
    };
    steps_[at] = {kStraight * (here[at] + here[at + 1]), diagonal(at - 1),
                  kStraight * (here[at] + below[at]), diagonal(at + 1)};
  }
  steps_[end] = steps_[0];
}

void CostField::spread_left(size_t row) {
  Cost* costs = &costs_[row * pitch_];
  const Steps* steps = &steps_[row * pitch_];
  Cost cost = costs[pitch_ - 1];
  for (size_t x = pitch_ - 2; x > 0; --x)
    costs[x] = cost = std::min(costs[x], cost + steps[x].right);
  unsent_[row] = kBelow | kAbove;
}

// Lowers the costs in `row` by steps from the row before it, then by steps along it.
template <bool kDownwards>
void CostField::relax_row(size_t row) {
  const size_t pitch = pitch_;
  Cost* costs = &costs_[row * pitch];
  const Cost* before = kDownwards ? costs - pitch : costs + pitch;
  const Steps* steps = &steps_[row * pitch];
  const Steps* upper = kDownwards ? steps - pitch : steps;
  Cost changed = 0;
  Cost cost = kFar;
  for (size_t x = 1; x < pitch; ++x) {
    const Cost left = before[x - 1] + (kDownwards ? upper[x - 1].down_right : upper[x].down_left);
    const Cost right = before[x + 1] + (kDownwards ? upper[x + 1].down_left : upper[x].down_right);
    const Cost old = costs[x];
    const Cost best = std::min(std::min(left, right), std::min(old, before[x] + upper[x].down));
    costs[x] = cost = std::min(best, cost + steps[x - 1].right);
    changed |= cost ^ old;
  }
  if (changed != 0) spread_left(row);
}

void CostField::spread_from(Cell source) {
  const auto rows = static_cast<size_t>(window_.height());
  std::fill_n(costs_.data(), pitch_ * (rows + 2) + 1, kFar);
  std::fill_n(unsent_.data(), rows + 2, 0);
  costs_[index_of(source)] = 0;
  const auto first = static_cast<size_t>(source.y - window_.top) + 1;
  relax_row<true>(first);
  spread_left(first);

  const auto take = [&](size_t row, uint8_t side) {
    const bool unsent = (unsent_[row] & side) != 0;
    unsent_[row] &= static_cast<uint8_t>(~side);
    return unsent;
  };
  for (bool again = true; again;) {
    for (size_t row = 1; row < rows; ++row) {
      if (take(row, kBelow)) relax_row<true>(row + 1);
    }
    again = false;
    for (size_t row = rows; row > 1; --row) {
      if (take(row, kAbove)) relax_row<false>(row - 1);
      again |= (unsent_[row - 1] & kBelow) != 0;
    }
  }
}

Cell CostField::step_down(size_t index, Cell heading) const {
  const auto leads_down = [&](Cell step) {
    const size_t next = index + step.y * pitch_ + step.x;
    const Steps& steps = steps_[std::min(index, next)];
    const int32_t slant = step.x * step.y;
    const Cost diagonal = slant > 0 ? steps.down_right : steps.down_left;
    const Cost straight = step.y == 0 ? steps.right : steps.down;
    return costs_[next] + (slant != 0 ? diagonal : straight) == costs_[index];
  };
  return leads_down(heading) ? heading : *std::ranges::find_if(kHeadings, leads_down);
}

}  // namespace pf::rt
