#pragma once

#include "tools/draw/picture.hpp"

namespace pf::compiler {

inline constexpr Color kInk = rgb(0x22262E);
inline constexpr Color kFaintInk = rgb(0xC3C7CF);
inline constexpr Color kWall = rgb(0x3B4150);
inline constexpr Color kOtherFloor = rgb(0x5C6374);
inline constexpr Color kGround = rgb(0xF4F2EC);

Color mixed(Color from, Color to, double share);
/// From pale at 0 to dark at 1, so that it reads without colour too.
Color heat(double share);
/// Colours that are easy to tell apart. After `kDistinctColors` they repeat.
Color distinct(size_t number);
inline constexpr size_t kDistinctColors = 12;

}  // namespace pf::compiler
