// Wraps the corners within a bend as in Jarvis, "On the identification of the convex hull of a
// finite set of points in the plane" (1973).
#include "runtime/grid/hpa/taut_string.hpp"

#include <optional>

#include "runtime/grid/rectangle.hpp"
#include "runtime/grid/sight.hpp"

namespace pf::rt {
namespace {

constexpr std::array<Cell, 4> kDiagonals{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

Cell minus(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
int64_t cross(Cell a, Cell b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }

// A triangle whose sides from `from` to `tip` and from `tip` to `to` are clear.
class Bend {
 public:
  Bend(Cell from, Cell tip, Cell to)
      : from_(from),
        tip_(tip),
        to_(to),
        turn_(cross(minus(tip, from), minus(to, tip)) > 0 ? 1 : -1) {}

  bool wraps_tip(const BitGrid& open) const {
    return std::ranges::any_of(kDiagonals, [&](Cell wall) {
      return holds(tip_, wall) && !open.test({tip_.x + wall.x, tip_.y + wall.y});
    });
  }

  // The corner that a string from `from` meets first as it slips off the tip.
  std::optional<Cell> first_corner(const CellSet& open) const {
    const Rectangle box = bounds();
    if (box.height() <= box.width()) return scan_rows(open.rows);
    const std::optional<Cell> corner =
        Bend(transposed(from_), transposed(tip_), transposed(to_)).scan_rows(open.columns);
    return corner ? std::optional(transposed(*corner)) : std::nullopt;
  }

 private:
  Rectangle bounds() const {
    return Rectangle::between(from_, tip_).joined_with(Rectangle::between(tip_, to_));
  }

  // Whether the wall that lies towards `wall` from `corner` reaches into the triangle.
  bool holds(Cell corner, Cell wall) const {
    const auto inside = [&](Cell start, Cell end, Cell nudge) {
      const Cell side = minus(end, start);
      return turn_ * (cross(side, minus(corner, start)) * 4 * kMaxGridSide + cross(side, nudge)) >
             0;
    };
    return inside(from_, tip_, wall) && inside(tip_, to_, wall) && inside(to_, from_, {0, 0});
  }

  bool comes_before(Cell corner, Cell other) const {
    const int64_t order = turn_ * cross(minus(corner, from_), minus(other, from_));
    return order != 0 ? order > 0 : Rectangle::between(from_, corner).contains(other);
  }

  void scan_row(const BitGrid& open, int32_t y, int32_t left, int32_t right,
                std::optional<Cell>& first) const {
    constexpr int32_t kStride = BitGrid::kWindow - 2;
    for (; left <= right; left += kStride) {
      const size_t bit = open.index({left - 1, y});
      const uint64_t wanted = (uint64_t{2} << std::min(kStride, right + 1 - left)) - 2;
      const uint64_t here = open.bits_from(bit);
      for (const Cell wall : kDiagonals) {
        const uint64_t beside = open.bits_from(bit + wall.y * open.pitch);
        const uint64_t ends = here & ~beside;
        uint64_t corners = wanted & here & beside & (wall.x < 0 ? ends << 1 : ends >> 1);
        for (; corners != 0; corners &= corners - 1) {
          const Cell corner{left - 1 + std::countr_zero(corners), y};
          if (holds(corner, wall) && (!first || comes_before(corner, *first))) first = corner;
        }
      }
    }
  }

  std::optional<Cell> scan_rows(const BitGrid& open) const {
    std::array<Cell, 3> points{from_, tip_, to_};
    std::ranges::sort(points, {}, &Cell::y);
    const auto [top, middle, bottom] = points;
    const auto slope = [](Cell upper, Cell lower) {
      return (lower.x - upper.x) * 65536 / std::max(lower.y - upper.y, 1);
    };
    const int32_t long_slope = slope(top, bottom);
    const int32_t upper_slope = slope(top, middle);
    const int32_t lower_slope = slope(middle, bottom);
    const Rectangle box = bounds();
    std::optional<Cell> first;
    for (int32_t y = top.y; y <= bottom.y; ++y) {
      // These may be a cell out, which `holds` puts right.
      const int32_t one = top.x + ((long_slope * (y - top.y)) >> 16);
      const int32_t other =
          middle.x + (((y < middle.y ? upper_slope : lower_slope) * (y - middle.y)) >> 16);
      scan_row(open, y, std::max(std::min(one, other), box.left),
               std::min(std::max(one, other) + 1, box.right), first);
    }
    return first;
  }

  Cell from_, tip_, to_;
  int64_t turn_;
};

}  // namespace

// Replaces the last point by the corners that the string would catch on without it, unless the
// string is already tight there or there is no room for them.
bool TautString::slide_off_last(const CellSet& open) {
  const Cell from = points_[size_ - 2];
  const Cell tip = points_[size_ - 1];
  const Cell to = pending_[pending_count_ - 1];
  if (!in_sight(open, from, to)) {
    if (Bend(from, tip, to).wraps_tip(open.rows)) return false;
    size_t count = pending_count_;
    Cell caught = from;
    do {
      const std::optional<Cell> corner = Bend(caught, tip, to).first_corner(open);
      if (!corner || size_ + count > kCapacity) return false;
      pending_[count++] = caught = *corner;
    } while (!in_sight(open, caught, to));
    std::reverse(pending_.begin() + pending_count_, pending_.begin() + count);
    pending_count_ = count;
  }
  --size_;
  return true;
}

void TautString::extend(const CellSet& open, Cell cell) {
  pending_[0] = cell;
  pending_count_ = 1;
  while (pending_count_ > 0) {
    if (size_ >= 2 && slide_off_last(open)) continue;
    const Cell next = pending_[--pending_count_];
    if (!same_cell(next, points_[size_ - 1])) points_[size_++] = next;
  }
}

}  // namespace pf::rt
