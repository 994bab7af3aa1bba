#include "runtime/grid/footprint.hpp"
#include "runtime/grid/step_rule.hpp"

namespace pf::rt {
namespace {

// Subtracting one makes a blocked cell the dearest.
Terrain dearer(Terrain a, Terrain b) {
  return static_cast<Terrain>(a - 1) > static_cast<Terrain>(b - 1) ? a : b;
}

Terrain dearest_in_column(const GridView& ground, Cell top, int32_t size) {
  if (!ground.contains({top.x, top.y + size - 1})) return kBlocked;
  Terrain dearest = ground.terrain_at(top);
  for (int32_t below = 1; below < size; ++below) {
    dearest = dearer(dearest, ground.terrain_at({top.x, top.y + below}));
  }
  return dearest;
}

Rectangle cells_under(const GridView& ground, int32_t size, Cell place) {
  return Rectangle{place.x, place.y, place.x + size - 1, place.y + size - 1}.clipped_to(
      Rectangle::of_size(ground.width(), ground.height()));
}

bool straddles_wall(const GridView& ground, const Rectangle& cells) {
  bool found = false;
  cells.for_each([&](Cell cell) {
    for_each_direction(ground.barriers_at(cell), [&](Direction side) {
      const Cell other = moved(cell, side);
      found |= cells.contains(other) && (ground.barriers_at(other) & bit_of(reversed(side))) != 0;
    });
  });
  return found;
}

}  // namespace

void derive_footprint(const GridView& ground, int32_t size, const Rectangle& places, Terrain* out) {
  constexpr Terrain kCheapest = 1;
  const int32_t width = places.width();
  for (int32_t y = places.top; y <= places.bottom; ++y, out += width) {
    std::fill_n(out, width, kCheapest);
    for (int32_t column = 0; column < width + size - 1; ++column) {
      const Terrain dearest = dearest_in_column(ground, {places.left + column, y}, size);
      for (int32_t x = std::max(column - size + 1, 0); x <= std::min(column, width - 1); ++x) {
        out[x] = dearer(out[x], dearest);
      }
    }
    for (int32_t x = 0; x < width && ground.barriers != nullptr; ++x) {
      if (straddles_wall(ground, cells_under(ground, size, {places.left + x, y})))
        out[x] = kBlocked;
    }
  }
}

uint8_t footprint_barriers(const GridView& ground, int32_t size, Cell place) {
  uint8_t barriers = 0;
  cells_under(ground, size, place).for_each([&](Cell cell) {
    barriers |= ground.barriers_at(cell);
  });
  return barriers == 0 ? 0 : barriers & sides_of(ground, place);
}

}  // namespace pf::rt
