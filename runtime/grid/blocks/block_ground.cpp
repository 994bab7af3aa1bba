#include "runtime/grid/blocks/block_ground.hpp"

#include <cstring>

#include "runtime/base/vectors.hpp"

namespace pf::rt {
namespace {

// A whole row is copied by a few vector moves, and any other by a call.
template <class T>
void copy_rows(const T* from, size_t pitch, const Rectangle& cells, T* to) {
  const auto width = static_cast<size_t>(cells.width());
  for (int32_t y = 0; y < cells.height(); ++y, from += pitch, to += kBlockSide) {
    if (width == kBlockSide) {
      std::memcpy(to, from, kBlockSide * sizeof(T));
    } else {
      std::memcpy(to, from, width * sizeof(T));
    }
  }
}

// The terrain of each set of four cells on uniform ground.
constexpr auto kPlainCells = [] {
  std::array<std::array<Terrain, 4>, 16> table{};
  for (size_t bits = 0; bits < table.size(); ++bits) {
    for (size_t at = 0; at < 4; ++at) table[bits][at] = (bits >> at & 1) != 0 ? kPlain : kBlocked;
  }
  return table;
}();

// Returns whether it closed a cell. It has no branch, so that compilers vectorise it.
PF_INLINE bool add_extra(const uint16_t* __restrict extra, int32_t count,
                         Terrain* __restrict terrain) {
  uint16_t closed = 0;
  for (int32_t x = 0; x < count; ++x) {
    const auto sum = static_cast<Terrain>(terrain[x] + extra[x]);
    const auto closes = static_cast<uint16_t>(extra[x] == PF_LAYER_CLOSED ? UINT16_MAX : 0);
    const auto blocked = static_cast<uint16_t>(terrain[x] == kBlocked ? UINT16_MAX : 0);
    const auto overflowed = static_cast<uint16_t>(sum < extra[x] ? UINT16_MAX : 0);
    terrain[x] = static_cast<Terrain>((sum | overflowed) & ~(closes | blocked));
    closed |= closes;
  }
  return closed != 0;
}

}  // namespace

void BlockGround::copy(const CostLayer& layer, const Rectangle& layered) {
  const bool is_whole = cells.area() == kBlockCells;
  if (terrain == nullptr && masks == nullptr && layered.empty()) return;
  if (!is_whole) {
    own_terrain_.fill(kBlocked);
    own_masks_.fill(0);
  }
  if (masks != nullptr) {
    copy_rows(masks, pitch, cells, own_masks_.data());
    masks = own_masks_.data();
  }
  if (terrain != nullptr) {
    copy_rows(terrain, pitch, cells, own_terrain_.data());
    terrain = own_terrain_.data();
  } else if (!layered.empty()) {
    const BitGrid& open = grid->open.rows;
    for (int32_t y = 0; y < cells.height(); ++y) {
      const uint64_t bits =
          open.bits_from(open.index({cells.left, cells.top + y})) & ((1U << cells.width()) - 1);
      for (int32_t x = 0; x < kBlockSide; x += 4)
        std::ranges::copy(kPlainCells[bits >> x & 15], &own_terrain_[y * kBlockSide + x]);
    }
    terrain = own_terrain_.data();
  }
  pitch = kBlockSide;

  bool closed = false;
  for (Cell first{layered.left, layered.top}; !layered.empty() && first.y <= layered.bottom;
       ++first.y) {
    Terrain* row = &own_terrain_[index(first)];
    closed |= layered.width() == kBlockSide
                  ? add_extra(layer.row_from(first), kBlockSide, row)
                  : add_extra(layer.row_from(first), layered.width(), row);
  }
  if (masks != nullptr && (closed || !is_whole)) bar_steps_past_walls(closed);
}

// Straight steps are barred by their terrain, but the masks alone decide the diagonal ones.
void BlockGround::bar_steps_past_walls(bool at_corners) {
  cells.for_each([&](Cell cell) {
    for (uint32_t ways = own_masks_[index(cell)] >> 4 << 4; ways != 0; ways &= ways - 1) {
      const auto way = static_cast<Direction>(std::countr_zero(ways));
      const Cell to = moved(cell, way);
      const bool allowed = cells.contains(to) && is_open(cell) && is_open(to) &&
                           (!at_corners || can_pass_corner(grid->moves, is_open({cell.x, to.y}),
                                                           is_open({to.x, cell.y})));
      if (!allowed) own_masks_[index(cell)] &= static_cast<uint8_t>(~bit_of(way));
    }
  });
}

}  // namespace pf::rt
