#pragma once

#include <string>
#include <vector>

#include "compiler/base/random.hpp"
#include "pf/pf.hpp"
#include "tests/portable/digest.hpp"

namespace pf::test {

using compiler::Random;

/// One agent of one map.
struct Subject {
  const Map& map;
  uint32_t agent;
  std::string name;
};

/// The same points every time. Some are blocked, and a few are off the map.
template <class Point>
std::vector<Point> random_points(const Map& map, size_t count, uint64_t seed) {
  const pf_map_info info = map.info();
  Random random(seed);
  std::vector<Point> points(count);
  for (Point& point : points) {
    if constexpr (std::is_same_v<Point, Cell>) {
      point = {random.between(0, info.width), random.between(0, info.height)};
    } else if constexpr (std::is_same_v<Point, Node>) {
      point = random.below(info.node_count + 1);
    } else {
      point = {random.fraction() * 97, random.fraction() * 65, 0};
    }
  }
  return points;
}

}  // namespace pf::test
