#include "compiler/geometry/rasterize.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/import/limits.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

// In cells. A wall that runs along a cell's border, rounding aside, does not block it.
constexpr double kSlack = 1e-6;

struct Wall {
  RealPoint from, to;
};

int32_t floor_of(double value) { return static_cast<int32_t>(std::floor(value)); }

// Opens the cells whose centres the walls wind round.
void fill(const std::vector<Wall>& walls, GridMap& grid) {
  std::vector<std::vector<std::pair<double, int>>> crossings(grid.height);
  for (const auto& [from, to] : walls) {
    const int32_t end = floor_of(std::max(from.y, to.y) + 0.5);
    for (int32_t row = floor_of(std::min(from.y, to.y) + 0.5); row < end; ++row) {
      const double x = std::lerp(from.x, to.x, (row + 0.5 - from.y) / (to.y - from.y));
      crossings[row].emplace_back(x, to.y < from.y ? 1 : -1);
    }
  }
  for (int32_t row = 0; row < grid.height; ++row) {
    std::ranges::sort(crossings[row]);
    int winding = 0;
    int32_t first = 0;
    for (const auto& [x, change] : crossings[row]) {
      const int32_t end = floor_of(x + 0.5);
      if (winding > 0) std::fill_n(&grid.at(0, row) + first, end - first, kPlain);
      winding += change;
      first = end;
    }
  }
}

void block_crossed_cells(const Wall& wall, GridMap& grid) {
  const auto [low, high] = std::minmax(wall.from.y, wall.to.y);
  for (int32_t row = floor_of(low + kSlack); row <= floor_of(high - kSlack); ++row) {
    const auto span = span_in_band(wall.from, wall.to, row + kSlack, row + 1 - kSlack);
    if (!span) continue;
    for (int32_t x = floor_of(span->first + kSlack); x <= floor_of(span->second - kSlack); ++x) {
      grid.at(x, row) = kBlocked;
    }
  }
}

}  // namespace

GridMap rasterize(const Lattice& lattice, std::span<const Outline> outlines,
                  double cells_per_unit) {
  const auto in_cells = [&](MeshPoint point) {
    const pf_position position = lattice.to_source(point, 0);
    return RealPoint{position.x, position.y} * cells_per_unit;
  };
  std::vector<Wall> walls;
  for (const Outline& outline : outlines) {
    for (size_t i = 0; i < outline.size(); ++i) {
      walls.push_back({in_cells(outline[i]), in_cells(outline[(i + 1) % outline.size()])});
    }
  }
  const auto [left, right] = std::ranges::minmax(walls, {}, [](Wall wall) { return wall.from.x; });
  const auto [top, bottom] = std::ranges::minmax(walls, {}, [](Wall wall) { return wall.from.y; });
  const RealPoint origin{std::floor(left.from.x + kSlack), std::floor(top.from.y + kSlack)};
  const double width = std::ceil(right.from.x - origin.x - kSlack);
  const double height = std::ceil(bottom.from.y - origin.y - kSlack);
  if (!(std::min(width, height) >= 1 && std::max(width, height) <= kMaxGridSide)) {
    throw Error(fmt::format("{} cells a unit gives a grid of {} by {}; each side must be 1 to {}",
                            cells_per_unit, width, height, kMaxGridSide));
  }
  if (std::max(std::abs(origin.x), std::abs(origin.y)) > INT32_MAX - kMaxGridSide) {
    throw Error("the mesh is too far from its origin for cells to be numbered; move it nearer");
  }

  GridMap grid{.width = floor_of(width),
               .height = floor_of(height),
               .origin = {floor_of(origin.x), floor_of(origin.y)}};
  grid.terrain.assign(static_cast<size_t>(grid.width) * grid.height, kBlocked);
  for (Wall& wall : walls) wall = {wall.from - origin, wall.to - origin};
  fill(walls, grid);
  for (const Wall& wall : walls) block_crossed_cells(wall, grid);
  return grid;
}

}  // namespace pf::compiler
