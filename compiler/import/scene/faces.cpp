#include "compiler/import/scene/faces.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "compiler/geometry/triangulate.hpp"
#include "compiler/import/limits.hpp"

namespace pf::compiler {
namespace {

// The face as seen along the axis that it most nearly faces, from its front.
Outline seen_from_front(const Scene& scene, std::span<const uint32_t> corners) {
  const Scene::Point normal = normal_of(scene, corners);
  const size_t axis =
      std::ranges::max_element(normal, {}, [](double part) { return std::abs(part); }) -
      normal.begin();
  std::vector<pf_position> flat;
  for (const uint32_t corner : corners) {
    const Scene::Point& at = scene.vertices[corner];
    flat.push_back({at[(axis + 1) % 3], at[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1)});
  }
  const Lattice lattice = lattice_for(flat);
  Outline outline;
  for (const pf_position& at : flat) outline.push_back(rounded(lattice.to_steps(at)));
  return outline;
}

// False, with nothing added, if a fan will do or the face crosses itself.
bool add_concave_face(const Scene& scene, std::span<const uint32_t> own,
                      std::vector<uint32_t>& corners) {
  const Outline outline = seen_from_front(scene, own);
  if (is_convex(outline) || signed_area(outline) <= 0) return false;
  const auto triangles = triangulate({&outline, 1});
  if (!triangles) return false;
  std::map<std::pair<int32_t, int32_t>, uint32_t> vertex_at;
  for (size_t i = 0; i < own.size(); ++i) vertex_at[{outline[i].x, outline[i].y}] = own[i];
  for (const Outline& triangle : *triangles) {
    for (const MeshPoint at : triangle) corners.push_back(vertex_at.at({at.x, at.y}));
  }
  return true;
}

}  // namespace

bool is_within_limits(const Scene::Point& point) {
  return std::ranges::all_of(point, [](double part) { return std::abs(part) <= kMaxCoordinate; });
}

Scene::Point normal_of(const Scene& scene, std::span<const uint32_t> corners) {
  Scene::Point normal{};
  const Scene::Point& a = scene.vertices[corners[0]];
  for (size_t i = 2; i < corners.size(); ++i) {
    const Scene::Point &b = scene.vertices[corners[i - 1]], &c = scene.vertices[corners[i]];
    for (size_t axis = 0; axis < 3; ++axis) {
      const size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
      normal[axis] += (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
  }
  return normal;
}

void add_triangles(const Scene& scene, const Scene::Face& face, std::vector<uint32_t>& corners) {
  const std::span<const uint32_t> own = corners_of(scene, face);
  if (own.size() > 3 && add_concave_face(scene, own, corners)) return;
  for (size_t i = 2; i < own.size(); ++i)
    corners.insert(corners.end(), {own[0], own[i - 1], own[i]});
}

UpAxis up_axis_of_ground(const Scene& scene, std::span<const AreaUse> uses) {
  double down_y = 0;
  double down_z = 0;
  for (const Scene::Face& face : scene.faces) {
    if (uses[face.area] == AreaUse::kExcluded) continue;
    const std::span<const uint32_t> own = corners_of(scene, face);
    for (size_t i = 2; i < own.size(); ++i) {
      const Scene::Point normal = normal_of(scene, std::array{own[0], own[i - 1], own[i]});
      down_y += std::abs(normal[1]);
      down_z += std::abs(normal[2]);
    }
  }
  return down_y >= down_z ? UpAxis::kY : UpAxis::kZ;
}

UpAxis up_axis_of_level(const Scene& scene, std::span<const AreaUse> uses) {
  if (up_axis_of_ground(scene, uses) == UpAxis::kY) return UpAxis::kY;
  const auto extent = [&](size_t axis) {
    double least = INFINITY;
    double most = -least;
    for (const Scene::Face& face : scene.faces) {
      if (uses[face.area] == AreaUse::kExcluded) continue;
      for (const uint32_t corner : corners_of(scene, face)) {
        least = std::min(least, scene.vertices[corner][axis]);
        most = std::max(most, scene.vertices[corner][axis]);
      }
    }
    return most - least;
  };
  return 2 * extent(2) < std::min(extent(0), extent(1)) ? UpAxis::kZ : UpAxis::kY;
}

pf_position upright(const Scene::Point& point, UpAxis up_axis) {
  return up_axis == UpAxis::kZ ? pf_position{point[0], point[1], point[2]}
                               : pf_position{point[0], point[2], point[1]};
}

}  // namespace pf::compiler
