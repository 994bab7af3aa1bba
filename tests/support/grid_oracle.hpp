// Slow, plain answers for grids. They share no code with the product.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/base/random.hpp"
#include "pf/compiler/grid_map.hpp"

namespace pf::test {

using compiler::GridMap;
using compiler::Random;

/// `#` is a wall, `.` costs 1, and a digit is a terrain cost.
GridMap grid_from(const std::vector<std::string>& rows);
/// By seed: noise, rooms, mazes, corridors, diagonal walls, blobs, islands and single rows or
/// columns.
GridMap random_grid(uint32_t seed, int32_t longest_side = 40);
/// Gives rectangles of open cells costs both above and below 1.
void add_random_terrain(GridMap& map, uint32_t seed);
pf_cell random_cell(const GridMap& map, Random& random);

bool is_open(const GridMap& map, pf_cell cell);
/// The cost from `start` to each cell, row by row; infinite where there is no path.
std::vector<double> dijkstra_costs(const GridMap& map, int moves, pf_cell start);
/// The cost of walking these cells, or nothing if a step is illegal.
std::optional<double> walk_cost(const GridMap& map, int moves, std::span<const pf_cell> steps);
/// Tests every unit square that the segment crosses.
bool sees(const GridMap& map, pf_cell from, pf_cell to);

}  // namespace pf::test
