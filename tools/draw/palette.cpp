#include "tools/draw/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pf::compiler {

Color mixed(Color from, Color to, double share) {
  const auto mix = [&](uint8_t a, uint8_t b) {
    return static_cast<uint8_t>(std::lround(a + (b - a) * share));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Color heat(double share) {
  constexpr std::array kStops{rgb(0xFCE9A6), rgb(0xF8B05A), rgb(0xEA6A47), rgb(0xC93A7A),
                              rgb(0x8B2FC0)};
  const double place = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
  const size_t stop = std::min(static_cast<size_t>(place), kStops.size() - 2);
  return mixed(kStops[stop], kStops[stop + 1], place - static_cast<double>(stop));
}

Color distinct(size_t number) {
  constexpr std::array<uint32_t, kDistinctColors> kColors{0x3D8BD4, 0xEE8A1E, 0x2AA876, 0xD6456B,
                                                          0x8E62CE, 0xB9A511, 0x23B5C9, 0x9A6340,
                                                          0xE882C5, 0x7DB83A, 0x2B4C9B, 0x7C8594};
  return rgb(kColors[number % kColors.size()]);
}

}  // namespace pf::compiler
