#include "runtime/grid/hpa/doors.hpp"

namespace pf::rt {
namespace {

// At level 0, the most steps between doors along an open line.
constexpr int32_t kDoorSpacing = 8;
// A gap no wider than this has one door, in its middle.
constexpr int32_t kNarrowGap = 2;

// Places doors along one row or column.
class DoorLine {
 public:
  DoorLine(const GridView& grid, const ClusterLayout& layout, int32_t level, bool is_column,
           int32_t line, GrowingList<DoorKey>& doors)
      : grid_(grid),
        bits_(is_column ? grid.open.columns : grid.open.rows),
        doors_(doors),
        is_column_(is_column),
        line_(line),
        size_(layout.size()),
        marks_(static_cast<int32_t>(
            std::bit_ceil(static_cast<uint32_t>((size_ + kDoorSpacing - 1) / kDoorSpacing)))),
        mark_stride_(1 << std::max(level - 1, 0)) {}

  // The pieces are the sides of level 0, so that every level sees the same stretches.
  bool place(int32_t first, int32_t last) {
    if (line_ == 0 || line_ == bits_.height - 1) return true;
    do {
      place_in_piece(first, std::min(first + size_, last));
      first += size_;
    } while (first < last);
    return stored_;
  }

 private:
  Cell cell_at(int32_t place) const { return is_column_ ? Cell{line_, place} : Cell{place, line_}; }
  void add(int32_t place) { stored_ &= doors_.push(door_key(cell_at(place))); }

  void place_in_piece(int32_t first, int32_t last) {
    for (int32_t from = first; from <= last; ++from) {
      const size_t bit = bits_.index({from, line_});
      if (!bits_.test(bit)) continue;
      const int32_t to = std::min(from + bits_.run_right(bit) - 1, last);
      place_in_stretch(first, from, to, from > first, to < last || last == bits_.width - 1);
      from = to + 1;
    }
  }

  // Best paths bend at the ends of walls. Between those, evenly spaced marks thin out by level.
  void place_in_stretch(int32_t piece, int32_t from, int32_t to, bool wall_before,
                        bool wall_after) {
    if (wall_before && wall_after && to - from < kNarrowGap && to != bits_.width - 1) {
      add((from + to) / 2);
      return add_cheapest(from, to, grid_.terrain_at(cell_at((from + to) / 2)));
    }
    if (wall_before) add(from);
    if (wall_after) add(to);
    int32_t previous = from;
    for (int32_t mark = 0; mark <= marks_; ++mark) {
      const int32_t place = piece + mark * size_ / marks_;
      if (place < from || place > to) continue;
      const bool beside_wall = (wall_before && place - from < 2) || (wall_after && to - place < 2);
      if (beside_wall && mark % marks_ != 0) continue;
      if ((piece / size_ * marks_ + mark) % mark_stride_ == 0) add(place);
      add_cheapest_between(previous, place);
      previous = place;
    }
    add_cheapest_between(previous, to);
  }

  void add_cheapest_between(int32_t from, int32_t to) {
    add_cheapest(from, to,
                 std::min(grid_.terrain_at(cell_at(from)), grid_.terrain_at(cell_at(to))));
  }

  // A road or a ford may cross the line between the other doors.
  void add_cheapest(int32_t from, int32_t to, Terrain to_beat) {
    if (grid_.terrain == nullptr) return;
    const auto terrain = [&](int32_t place) { return grid_.terrain_at(cell_at(place)); };
    int32_t cheapest = from;
    for (int32_t place = from; place <= to; ++place) {
      if (terrain(place) < terrain(cheapest)) cheapest = place;
    }
    if (terrain(cheapest) < to_beat) add(cheapest);
  }

  const GridView& grid_;
  const BitGrid& bits_;
  GrowingList<DoorKey>& doors_;
  bool is_column_;
  int32_t line_;
  int32_t size_;
  int32_t marks_;  ///< To a piece.
  int32_t mark_stride_;
  bool stored_ = true;
};

}  // namespace

bool find_doors(const GridView& grid, const ClusterLayout& layout, ClusterId id,
                GrowingList<DoorKey>& doors) {
  doors.clear();
  const Rectangle cells = layout.cells(id);
  for (const int32_t y : {cells.top, cells.bottom}) {
    if (!DoorLine(grid, layout, id.level, false, y, doors).place(cells.left, cells.right))
      return false;
  }
  for (const int32_t x : {cells.left, cells.right}) {
    if (!DoorLine(grid, layout, id.level, true, x, doors).place(cells.top, cells.bottom))
      return false;
  }
  // Links are followed at query time, so switching one changes no cluster.
  for (const GridLink& link : grid.links) {
    for (const Cell end : {link.from, link.to}) {
      if (cells.contains(end) && grid.open.test(end) && !doors.push(door_key(end))) return false;
    }
  }
  std::sort(doors.begin(), doors.end());
  doors.truncate(static_cast<size_t>(std::unique(doors.begin(), doors.end()) - doors.begin()));
  return true;
}

}  // namespace pf::rt
