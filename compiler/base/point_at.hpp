#pragma once

#include <algorithm>
#include <type_traits>

#include "pf/pf.h"

namespace pf::compiler {

/// Converts a point as users give it. One that is too large to hold is off every map.
template <class Point>
Point point_at(pf_position position) {
  [[maybe_unused]] const auto whole = [](double value) {
    return static_cast<int32_t>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
  };
  if constexpr (std::is_same_v<Point, pf_cell>) {
    return {whole(position.x), whole(position.y)};
  } else if constexpr (std::is_same_v<Point, pf_node>) {
    return static_cast<pf_node>(whole(position.x));
  } else {
    return position;
  }
}

}  // namespace pf::compiler
