#include "compiler/bake/level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "compiler/import/scene/faces.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

// A ramp of exactly the steepest slope is walkable, though its corners have been rounded.
constexpr double kSlopeSlackDegrees = 0.001;
// Within this many voxels of the origin, a float is good to a thousandth of one.
constexpr double kShiftVoxels = 8192;

Scene::Point with_height_second(const Scene::Point& point, UpAxis up_axis) {
  const pf_position at = upright(point, up_axis);
  return {at.x, at.height, at.y};
}

[[noreturn]] void refuse_groundless(const BakeLevel& level, UpAxis up_axis, double slope,
                                    bool faces_down) {
  if (level.triangles.empty()) throw Error("the scene is empty: --exclude leaves out every face");
  if (std::ranges::any_of(level.triangles, &BakeLevel::Triangle::is_level_enough)) {
    throw Error("the scene has no walkable ground: --blocked picks all of it");
  }
  throw Error(fmt::format(
      "the scene has no walkable ground: with {} up, no face is within {} degrees of level{}; {}"
      "change --up or --slope",
      up_axis == UpAxis::kZ ? 'z' : 'y', slope, faces_down ? " and faces up" : "",
      faces_down ? "flip the floors' normals, or " : ""));
}

}  // namespace

void BakeLevel::Box::add(const Box& other) {
  for (size_t axis = 0; axis < 3; ++axis) {
    low[axis] = std::min(low[axis], other.low[axis]);
    high[axis] = std::max(high[axis], other.high[axis]);
  }
}

BakeLevel::Box BakeLevel::box_of(const Triangle& triangle) const {
  Box box;
  for (const uint32_t corner : triangle.corners) box.add({vertices[corner], vertices[corner]});
  return box;
}

BakeLevel::BakeLevel(const Scene& scene, UpAxis up_axis, std::vector<AreaUse> area_uses,
                     const BakeSettings& settings)
    : uses(std::move(area_uses)) {
  const double least_cosine =
      std::cos((settings.agent.slope + kSlopeSlackDegrees) * std::numbers::pi / 180);
  bool faces_down = false;
  std::vector<uint32_t> corners;
  for (const Scene::Face& face : scene.faces) {
    if (uses[face.area] == AreaUse::kExcluded) continue;
    corners.clear();
    add_triangles(scene, face, corners);
    for (size_t at = 0; at < corners.size(); at += 3) {
      const auto [x, up, z] = with_height_second(normal_of(scene, {&corners[at], 3}), up_axis);
      const double least_up = least_cosine * std::sqrt(x * x + up * up + z * z);
      triangles.push_back(
          {{corners[at], corners[at + 1], corners[at + 2]}, face.area, up > least_up});
      faces_down = faces_down || -up > least_up;
      if (is_walkable(triangles.back())) walkable_area += up / 2;
    }
  }
  const auto ground = std::ranges::find_if(triangles, [&](auto& one) { return is_walkable(one); });
  if (ground == triangles.end())
    refuse_groundless(*this, up_axis, settings.agent.slope, faces_down);

  shift = with_height_second(scene.vertices[ground->corners[0]], up_axis);
  const double step = kShiftVoxels * settings.voxel.width;
  for (double& part : shift) part = std::trunc(part / step) * step;
  for (const Scene::Point& vertex : scene.vertices) {
    const auto [x, up, z] = with_height_second(vertex, up_axis);
    vertices.push_back({static_cast<float>(x - shift[0]), static_cast<float>(up - shift[1]),
                        static_cast<float>(z - shift[2])});
  }
  for (const Triangle& triangle : triangles) {
    const Box box = box_of(triangle);
    bounds.add(box);
    if (is_walkable(triangle)) walkable_bounds.add(box);
  }
}

}  // namespace pf::compiler
