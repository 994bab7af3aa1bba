#include "runtime/grid/world/grid_overlay.hpp"

#include "runtime/grid/rectangle.hpp"

namespace pf::rt {
namespace {

template <class T>
bool copy_array(const pf_allocator& allocator, const T* values, size_t count, Buffer<T>& copy) {
  if (!copy.allocate(allocator, count)) return false;
  std::copy_n(values, count, copy.data());
  return true;
}

bool is_cheap(Terrain terrain) { return terrain != kBlocked && terrain < kPlain; }

}  // namespace

// Points `cells` at the copy.
bool GridOverlay::CellBits::copy(const pf_allocator& allocator, CellSet& cells) {
  for (const auto& [bits, copy] : {std::pair(&cells.rows, &rows), {&cells.columns, &columns}}) {
    if (!copy_array(allocator, bits->words, BitGrid::word_count(bits->width, bits->height), *copy))
      return false;
    bits->words = copy->data();
  }
  return true;
}

void GridOverlay::CellBits::assign(const CellSet& cells, Cell cell, bool value) {
  assign_bit(rows.data(), cells.rows.index(cell), value);
  assign_bit(columns.data(), cells.columns.index(transposed(cell)), value);
}

bool GridOverlay::create(const pf_allocator& allocator, const GridView& base) {
  base_ = view_ = base;
  plain_ = base.open;
  if (!open_bits_.copy(allocator, view_.open) || !plain_bits_.copy(allocator, plain_) ||
      !terrain_.allocate(allocator, base.cell_count()) ||
      !in_journal_.allocate(allocator, base.cell_count() / 64 + 1, 0) ||
      !log_.allocate(allocator) || !changed_in_row_.allocate(allocator, base.height(), 0) ||
      !gains_.allocate(allocator, base.height()) || !cheap_.allocate(allocator, base.height())) {
    return false;
  }
  if (!steps_.create(allocator, view_)) return false;
  Terrain* next = terrain_.data();
  int32_t plain_cells = 0;
  Rectangle::of_size(base.width(), base.height()).for_each([&](Cell cell) {
    const Terrain terrain = *next++ = base.terrain_at(cell);
    plain_cells += terrain == kPlain ? 1 : 0;
    if (base.terrain == nullptr || terrain == kPlain || terrain == kBlocked) return;
    count_terrain(cell, 1);
    assign_bit(plain_bits_.rows.data(), plain_.rows.index(cell), false);
  });
  transpose_bits(plain_.rows, plain_bits_.columns.data());
  counts_.add(kPlain, plain_cells);
  clutter_ = Clutter(base.open.rows);
  journal_ = GrowingList<Before>(allocator);
  update_view();
  return true;
}

bool GridOverlay::remember(Cell cell) {
  const uint32_t number = base_.cell_number(cell);
  if ((in_journal_[number / 64] >> number % 64 & 1) == 0) {
    if (!journal_.push({cell, terrain_at(cell), steps_.barriers_at(cell)})) return false;
    assign_bit(in_journal_.data(), number, true);
  }
  return true;
}

bool GridOverlay::set(Cell cell, Terrain terrain) {
  if (!remember(cell)) return false;
  write(cell, terrain);
  return true;
}

bool GridOverlay::set_barriers(Cell cell, uint8_t barriers) {
  if (!steps_.reserve() || !remember(cell)) return false;
  write_barriers(cell, barriers);
  return true;
}

void GridOverlay::write_barriers(Cell cell, uint8_t barriers) {
  if (barriers == steps_.barriers_at(cell)) return;
  count_difference(cell, -1);
  steps_.set_barriers(cell, barriers);
  count_difference(cell, 1);
}

void GridOverlay::clear_journal() {
  for (const Before& before : journal_) in_journal_[base_.cell_number(before.cell) / 64] = 0;
  journal_.clear();
}

void GridOverlay::keep(uint64_t commit) {
  for (const Before& before : journal_) {
    if (terrain_at(before.cell) != before.terrain ||
        steps_.barriers_at(before.cell) != before.barriers)
      log_.add(commit, before.cell);
  }
  clear_journal();
}

void GridOverlay::undo() {
  for (const Before& before : journal_) {
    write(before.cell, before.terrain);
    write_barriers(before.cell, before.barriers);
  }
  clear_journal();
  update_view();
}

void GridOverlay::write(Cell cell, Terrain terrain) {
  const auto count = [&](int32_t change) {
    count_terrain(cell, change);
    count_difference(cell, change);
    clutter_.count_around(view_.open.rows, cell, change);
  };
  const bool was_open = terrain_at(cell) != kBlocked;
  count(-1);
  terrain_[base_.cell_number(cell)] = terrain;
  open_bits_.assign(view_.open, cell, terrain != kBlocked);
  plain_bits_.assign(plain_, cell, terrain == kPlain);
  if (was_open != (terrain != kBlocked)) steps_.derive_around(cell);
  count(1);
}

void GridOverlay::count_terrain(Cell cell, int32_t change) {
  const Terrain terrain = terrain_at(cell);
  counts_.add(terrain, change);
  if (terrain != kBlocked && terrain != kPlain) costed_cells_ += change;
  if (is_cheap(terrain)) cheap_.count(cell, change);
}

bool GridOverlay::is_gain(Cell cell) const {
  const Terrain now = terrain_at(cell);
  const Terrain before = base_.terrain_at(cell);
  return (now != kBlocked && (before == kBlocked || now < before)) ||
         (base_.barriers_at(cell) & ~steps_.barriers_at(cell)) != 0;
}

void GridOverlay::count_difference(Cell cell, int32_t change) {
  if (terrain_at(cell) == base_.terrain_at(cell) &&
      steps_.barriers_at(cell) == base_.barriers_at(cell))
    return;
  changed_cells_ += change;
  changed_in_row_[cell.y] += change;
  if (is_gain(cell)) gains_.count(cell, change);
}

void GridOverlay::update_view() {
  gains_.list([&](Cell cell) { return is_gain(cell); });
  cheap_.list([&](Cell cell) { return is_cheap(terrain_at(cell)); });
  view_.terrain = base_.terrain != nullptr || costed_cells_ > 0 ? terrain_.data() : nullptr;
  counts_.describe(view_);
  steps_.describe(view_);
}

}  // namespace pf::rt
