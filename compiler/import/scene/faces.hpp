// Measures of a scene's faces.
#pragma once

#include <span>

#include "compiler/geometry/area_rules.hpp"
#include "pf/compiler/scene.hpp"

namespace pf::compiler {

inline std::span<const uint32_t> corners_of(const Scene& scene, const Scene::Face& face) {
  return std::span(scene.corners).subspan(face.first_corner, face.corner_count);
}

/// False for a point that is too far away, or is not a number.
bool is_within_limits(const Scene::Point& point);

/// Points out of the polygon's front, and is twice as long as its area.
Scene::Point normal_of(const Scene& scene, std::span<const uint32_t> corners);

/// Adds three corners for each triangle of the face, which need not be convex or flat.
void add_triangles(const Scene& scene, const Scene::Face& face, std::vector<uint32_t>& corners);

/// Which axis is up in a navmesh. Ground is mostly level, so it looks largest from above.
UpAxis up_axis_of_ground(const Scene& scene, std::span<const AreaUse> uses);
/// Which axis is up in a level's geometry, whose walls may well be larger than its floors. It is y,
/// as most programs export, unless the level is plainly spread over x and y.
UpAxis up_axis_of_level(const Scene& scene, std::span<const AreaUse> uses);

/// The point in a mesh's terms, where the height comes last.
pf_position upright(const Scene::Point& point, UpAxis up_axis);

}  // namespace pf::compiler
