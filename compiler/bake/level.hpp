#pragma once

#include <cmath>

#include "compiler/bake/settings.hpp"
#include "compiler/geometry/area_rules.hpp"
#include "pf/compiler/scene.hpp"

namespace pf::compiler {

/// A scene as Recast takes it: triangles of floats, with the height as the second of three axes.
struct BakeLevel {
  /// Throws Error if no triangle is walkable.
  BakeLevel(const Scene& scene, UpAxis up_axis, std::vector<AreaUse> area_uses,
            const BakeSettings& settings);

  using Point = std::array<float, 3>;
  struct Triangle {
    std::array<uint32_t, 3> corners;
    uint32_t area;
    bool is_level_enough;  ///< It faces up, and is no steeper than the agent's slope.
  };
  struct Box {
    Point low{INFINITY, INFINITY, INFINITY};
    Point high{-INFINITY, -INFINITY, -INFINITY};

    void add(const Box& other);
  };
  Box box_of(const Triangle& triangle) const;
  bool is_walkable(const Triangle& triangle) const {
    return triangle.is_level_enough && uses[triangle.area] == AreaUse::kOpen;
  }

  std::vector<AreaUse> uses;
  /// Taken from every vertex, since floats are too coarse far from the origin.
  Scene::Point shift{};
  std::vector<Point> vertices;
  std::vector<Triangle> triangles;
  Box bounds;
  Box walkable_bounds;
  double walkable_area = 0;  ///< As seen from above, with every floor counted.
};

}  // namespace pf::compiler
