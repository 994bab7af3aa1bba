#pragma once

#include <cstdint>

#include "runtime/grid/cell.hpp"

namespace pf::compiler {

inline constexpr uint64_t kMaxSourceBytes = uint64_t{4} << 30;
using rt::kMaxGridSide;
inline constexpr uint32_t kMaxNodes = 50'000'000;
inline constexpr uint32_t kMaxArcs = 150'000'000;
inline constexpr uint32_t kMaxFaces = 4'000'000;
/// Costs reach users as doubles, which hold every integer up to here.
inline constexpr uint64_t kMaxPathWeight = uint64_t{1} << 53;

}  // namespace pf::compiler
