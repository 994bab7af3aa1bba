#include "runtime/grid/world/region_tree.hpp"

namespace pf::rt {
namespace {

constexpr int32_t kLeafSize = 32;
static_assert(kLeafSize < BitGrid::kWindow &&
              kLeafSize << (RegionLayout::kMostLevels - 1) >= kMaxGridSide);

constexpr uint32_t kUnlabelled = UINT32_MAX;
constexpr size_t kHeaderWords = 6;

uint64_t run_starts(uint64_t bits) { return bits & ~(bits << 1); }

}  // namespace

// The open cells of a leaf's row. A run of them ends where no step joins a cell to the next.
struct RegionTree::Row {
  uint64_t open, starts;

  uint32_t run_count() const { return static_cast<uint32_t>(std::popcount(starts)); }
  uint32_t run_at(int32_t x) const { return count_through(starts, static_cast<size_t>(x)) - 1; }
};

// A square is made of parts, in groups: a leaf of the runs of each row, and a larger one of the
// shared regions of each child. Parts that connect have one label, and the labels that touch a side
// come first. The words are: how many those are; where each side starts, and the groups; the label
// of each open stretch of each side; where each group starts; and the label of each part.
struct RegionTree::Block {
  const uint32_t* words;

  uint32_t shared_count() const { return words[0]; }
  std::span<const uint32_t> side(int which) const {
    return {words + words[1 + which], words + words[2 + which]};
  }
  /// All that a parent reads.
  std::span<const uint32_t> outside() const { return {words, words[1 + kSideCount]}; }
  uint32_t label(size_t group, uint32_t part) const {
    return words[words[outside().size() + group] + part];
  }
};

bool RegionTree::create(const pf_allocator& allocator, const GridView& grid) {
  grid_ = &grid;
  const BitGrid& open = grid.open.rows;
  words_ = GrowingList<uint32_t>(allocator);
  parents_ = GrowingList<uint32_t>(allocator);
  labels_ = GrowingList<uint32_t>(allocator);
  int32_t levels = 1;
  while (kLeafSize << (levels - 1) < std::max(open.width, open.height) - 1) ++levels;
  if (!store_.allocate(allocator, {open.width, open.height, kLeafSize, levels})) return false;
  store_.touch_everything();
  if (!repair()) return false;
  keep();
  return true;
}

RegionTree::Block RegionTree::block(SquareId id) const {
  return {store_.blocks()[store_.layout().index(id)].data()};
}

// For two open neighbours in a row or a column.
bool RegionTree::joins(Cell a, Cell b) const {
  return grid_->runs_are_joined() || grid_->can_step(a, b) || grid_->can_step(b, a);
}

RegionTree::Row RegionTree::row_of(const Rectangle& cells, int32_t y) const {
  const BitGrid& bits = grid_->open.rows;
  const uint64_t open =
      bits.bits_from(bits.index({cells.left, y})) & ((uint64_t{1} << cells.width()) - 1);
  Row row{open, run_starts(open)};
  if (grid_->runs_are_joined()) return row;
  for (uint64_t later = open & ~row.starts; later != 0; later &= later - 1) {
    const int32_t x = cells.left + std::countr_zero(later);
    if (!joins({x - 1, y}, {x, y})) row.starts |= later & (0 - later);
  }
  return row;
}

uint64_t RegionTree::island(Cell cell) const {
  const RegionLayout& layout = store_.layout();
  SquareId id = layout.home(cell);
  const Rectangle cells = layout.cells(id);
  uint32_t label =
      block(id).label(cell.y - cells.top, row_of(cells, cell.y).run_at(cell.x - cells.left));
  while (label < block(id).shared_count()) {
    const int32_t group = id.row % 2 * 2 + id.column % 2;
    id = id.parent();
    label = block(id).label(group, label);
  }
  return uint64_t{layout.index(id)} << 32 | label;
}

bool RegionTree::repair() {
  return store_.repair([&](SquareId id) { return rebuild(id); });
}

bool RegionTree::rebuild(SquareId id) {
  if (!(id.level == 0 ? label_cells(store_.layout().cells(id)) : label_children(id))) return false;
  const Block before = block(id);
  if (before.words == nullptr ||
      !std::ranges::equal(before.outside(), Block{words_.data()}.outside())) {
    store_.queue_parent(id);
  }
  return store_.replace(id, words_);
}

bool RegionTree::start_block(size_t part_count, size_t side_room) {
  label_count_ = 0;
  if (!parents_.resize(part_count) || !labels_.assign(part_count, kUnlabelled) ||
      !words_.resize(kHeaderWords + side_room + kLeafSize + 1 + part_count)) {
    return false;
  }
  sets_ = DisjointSets(parents_);
  return true;
}

uint32_t RegionTree::label_of(uint32_t part) {
  uint32_t& label = labels_[sets_.find(part)];
  if (label == kUnlabelled) label = label_count_++;
  return label;
}

// `list_side(side, add)` calls `add(part)` for each open stretch of a side, in order.
template <class ListSide>
void RegionTree::finish_block(std::span<const uint32_t> group_starts, ListSide list_side) {
  auto next = static_cast<uint32_t>(kHeaderWords);
  for (const Side side : {kTop, kBottom, kLeft, kRight}) {
    words_[1 + side] = next;
    list_side(side, [&](uint32_t part) { words_[next++] = label_of(part); });
  }
  words_[0] = label_count_;
  words_[1 + kSideCount] = next;
  const auto first_part = static_cast<uint32_t>(next + group_starts.size());
  for (const uint32_t start : group_starts) words_[next++] = first_part + start;
  for (uint32_t part = 0; part < parents_.size(); ++part) words_[next++] = label_of(part);
  words_.truncate(next);
}

bool RegionTree::label_cells(const Rectangle& cells) {
  const auto height = static_cast<size_t>(cells.height());
  std::array<Row, kLeafSize + 1> rows{};
  std::array<uint32_t, kLeafSize + 2> first{};
  for (size_t y = 0; y < height; ++y) {
    rows[y] = row_of(cells, cells.top + static_cast<int32_t>(y));
    first[y + 1] = first[y] + rows[y].run_count();
  }
  if (!start_block(first[height], size_t{kSideCount} * (kLeafSize + 1))) return false;
  const auto part_at = [&](int32_t x, size_t y) { return first[y] + rows[y].run_at(x); };
  if (grid_->step_masks != nullptr) {
    const auto part_of = [&](Cell cell) {
      return part_at(cell.x - cells.left, static_cast<size_t>(cell.y - cells.top));
    };
    constexpr DirectionSet kAlongRow = bit_of(Direction::kEast) | bit_of(Direction::kWest);
    cells.for_each([&](Cell cell) {
      for_each_direction(grid_->step_masks[grid_->cell_number(cell)] & ~kAlongRow,
                         [&](Direction way) {
                           if (cells.contains(moved(cell, way)))
                             sets_.join(part_of(cell), part_of(moved(cell, way)));
                         });
    });
  }
  // Without masks no step cuts a corner, so cells that connect at all do so by straight steps.
  for (size_t y = 1; y < height && grid_->step_masks == nullptr; ++y) {
    for (uint64_t both = run_starts(rows[y - 1].open & rows[y].open); both != 0; both &= both - 1) {
      const int32_t x = std::countr_zero(both);
      sets_.join(part_at(x, y - 1), part_at(x, y));
    }
  }

  const Rectangle& map = store_.layout().map();
  const std::array<bool, kSideCount> shared{cells.top != map.top, cells.bottom != map.bottom,
                                            cells.left != map.left, cells.right != map.right};
  finish_block(std::span(first).first(height), [&](Side side, auto add) {
    if (!shared[side]) return;
    if (side == kTop || side == kBottom) {
      const size_t y = side == kTop ? 0 : height - 1;
      for (uint32_t part = first[y]; part < first[y + 1]; ++part) add(part);
      return;
    }
    const int32_t x = side == kLeft ? 0 : cells.width() - 1;
    for (size_t y = 0; y < height; ++y) {
      if ((rows[y].open >> x & 1) == 0) continue;
      const Cell cell{cells.left + x, cells.top + static_cast<int32_t>(y)};
      if (y == 0 || (rows[y - 1].open >> x & 1) == 0 || !joins({cell.x, cell.y - 1}, cell))
        add(part_at(x, y));
    }
  });
  return true;
}

// Neighbours share a line of cells, so they list the same stretches along it.
bool RegionTree::label_children(SquareId id) {
  const Rectangle children = store_.layout().children(id);
  const auto group_of = [](Cell place) { return place.y % 2 * 2 + place.x % 2; };
  const auto child = [&](Cell place) { return block({id.level - 1, place.x, place.y}); };
  std::array<uint32_t, 4> first{};
  uint32_t part_count = 0;
  size_t side_room = 0;
  children.for_each([&](Cell place) {
    first[group_of(place)] = std::exchange(part_count, part_count + child(place).shared_count());
    side_room += child(place).outside().size();
  });
  if (!start_block(part_count, side_room)) return false;

  const auto join = [&](Cell place, Side side, Cell next, Side facing) {
    if (!children.contains(next)) return;
    const uint32_t* opposite = child(next).side(facing).data();
    for (const uint32_t label : child(place).side(side)) {
      sets_.join(first[group_of(place)] + label, first[group_of(next)] + *opposite++);
    }
  };
  children.for_each([&](Cell place) {
    join(place, kRight, {place.x + 1, place.y}, kLeft);
    join(place, kBottom, {place.x, place.y + 1}, kTop);
  });

  finish_block(first, [&](Side side, auto add) {
    children.for_each([&](Cell place) {
      const std::array<bool, kSideCount> outer{place.y == children.top, place.y == children.bottom,
                                               place.x == children.left, place.x == children.right};
      if (!outer[side]) return;
      for (const uint32_t label : child(place).side(side)) add(first[group_of(place)] + label);
    });
  });
  return true;
}

}  // namespace pf::rt
