#pragma once

#include <algorithm>
#include <cmath>

#include "pf/compiler/compile.hpp"
#include "pf/pf.hpp"
#include "tests/compiler/import/import_checks.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {

/// Adds a solid between two corners. y is up.
inline void add_box(compiler::Scene& scene, compiler::Scene::Point low, compiler::Scene::Point high,
                    const compiler::Area& area = {}) {
  const auto first = static_cast<uint32_t>(scene.vertices.size());
  for (const double x : {low[0], high[0]}) {
    for (const double y : {low[1], high[1]}) {
      for (const double z : {low[2], high[2]}) scene.vertices.push_back({x, y, z});
    }
  }
  const auto number =
      static_cast<uint32_t>(std::ranges::find(scene.areas, area) - scene.areas.begin());
  if (number == scene.areas.size()) scene.areas.push_back(area);
  constexpr uint32_t kSides[6][4] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1},
                                     {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}};
  for (const auto& side : kSides) {
    scene.faces.push_back({static_cast<uint32_t>(scene.corners.size()), 4, number});
    for (const uint32_t corner : side) scene.corners.push_back(first + corner);
  }
}

inline compiler::BuildOptions baking(const compiler::BakeOptions& measures = {}) {
  return {.bake = measures, .indexes = std::set<compiler::Index>()};
}

/// A source that has been compiled and opened.
class Walker {
 public:
  Walker(const compiler::Source& source, const compiler::BuildOptions& options, uint32_t agent = 0)
      : bytes_(compile(source, options).bytes) {
    REQUIRE(map_.open(bytes_.data(), bytes_.size()) == PF_OK);
    REQUIRE(query_.create(map_, {.agent = agent}) == PF_OK);
  }
  Walker(const compiler::Scene& scene, const compiler::BuildOptions& options, uint32_t agent = 0)
      : Walker(bake(scene, options), options, agent) {}

  /// Infinite if there is no path.
  double cost(pf_position from, pf_position to) {
    std::array<Position, 256> points{};
    Path path;
    return query_.path(from, to, points, path) == PF_OK ? path.cost : INFINITY;
  }
  bool reaches(pf_position from, pf_position to) { return std::isfinite(cost(from, to)); }

 private:
  std::vector<uint8_t> bytes_;
  Map map_;
  Query query_;
};

/// The ground, seen from above, of the faces whose area `picks` is true of.
template <class Picks>
double ground_size(const compiler::AnyMap& any, Picks picks) {
  const auto& map = std::get<compiler::MeshMap>(any);
  double twice = 0;
  for (const compiler::MeshMap::Face& face : map.faces) {
    if (!picks(map.area_of(face))) continue;
    for (size_t i = 0; i < face.sides.size(); ++i) {
      const auto& from = map.vertices[face.sides[i].vertex];
      const auto& to = map.vertices[face.sides[(i + 1) % face.sides.size()].vertex];
      twice += static_cast<double>(int64_t{from.x} * to.y - int64_t{to.x} * from.y);
    }
  }
  return twice / 2 / map.steps_per_unit / map.steps_per_unit;
}

inline double ground_of_material(const compiler::AnyMap& map, const std::string& material) {
  return ground_size(map, [&](const compiler::Area& area) { return area.material == material; });
}

}  // namespace pf::test
