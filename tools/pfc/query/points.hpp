#pragma once

#include <fmt/core.h>

#include <cmath>

#include "tools/pfc/shared/artifact.hpp"
#include "tools/pfc/shared/build_flags.hpp"

namespace pf::cli {

template <class Point>
Point parse_point(const std::string& name, const std::string& text) {
  constexpr bool kMesh = std::is_same_v<Point, Position>;
  constexpr size_t kParts = std::is_same_v<Point, Node> ? 1 : 2;
  const Position at = parse_position(text, "--" + name, kParts, kMesh ? 3 : kParts);
  if (!kMesh && (at.x != std::floor(at.x) || at.y != std::floor(at.y))) {
    throw UsageError(fmt::format("--{} needs whole numbers on this map, not '{}'", name, text));
  }
  return point_at<Point>(at);
}

template <class Point>
std::vector<Point> points_of(const Arguments& arguments, const char* name) {
  std::vector<Point> points;
  for (const std::string& text : arguments.all(name))
    points.push_back(parse_point<Point>(name, text));
  return points;
}

}  // namespace pf::cli
