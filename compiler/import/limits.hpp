#pragma once

#include <cstdint>

#include "runtime/grid/cell.hpp"

namespace pf::compiler {

inline constexpr uint64_t kMaxSourceBytes = uint64_t{4} << 30;
using rt::kMaxGridSide;
inline constexpr uint32_t kMaxNodes = 50'000'000;
inline constexpr uint32_t kMaxArcs = 150'000'000;
inline constexpr uint32_t kMaxFaces = 4'000'000;
/// Of a level's geometry, which is baked to far fewer.
inline constexpr uint32_t kMaxSceneFaces = 32'000'000;
/// Of a mesh or a scene, either side of zero.
inline constexpr double kMaxCoordinate = 1e12;
/// Of a Tiled map, over all its layers.
inline constexpr int64_t kMaxLayerCells = int64_t{8} * kMaxGridSide * kMaxGridSide;
/// Rows of cells under the collision shapes of all placed tiles.
inline constexpr uint64_t kMaxShapeRuns = 1 << 27;
/// Different tiles, values or colours on one layer of a level.
inline constexpr uint32_t kMaxLayerValues = 1 << 16;
/// In cells or pixels. Sums of a few stay within 32 bits.
inline constexpr int32_t kMaxLevelCoordinate = 1 << 28;
/// Of XML elements and JSON values.
inline constexpr uint32_t kMaxNesting = 200;
/// Costs reach users as doubles, which hold every integer up to here.
inline constexpr uint64_t kMaxPathWeight = uint64_t{1} << 53;

}  // namespace pf::compiler
