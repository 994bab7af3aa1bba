// The artificial maps of Sturtevant, "Benchmarks for Grid-Based Pathfinding" (2012). A seed gives
// the same map on every platform. Sides are at least 1.
#pragma once

#include "pf/compiler/grid_map.hpp"

namespace pf::compiler {

/// Exactly this share of the cells, rounded, is blocked.
GridMap generate_noise(int32_t width, int32_t height, double blocked_share, uint64_t seed);

/// Square rooms with `room_side` open cells a side. Four walls in five have a door of one cell, and
/// every room can be reached.
GridMap generate_rooms(int32_t width, int32_t height, int32_t room_side, uint64_t seed);

/// Corridors of this width, with one way between any two places.
GridMap generate_maze(int32_t width, int32_t height, int32_t corridor_width, uint64_t seed);

}  // namespace pf::compiler
