#pragma once

#include <algorithm>
#include <span>

#include "pf/compiler/scene.hpp"

namespace pf::compiler {

/// An affine map, as where it takes the three axes and the origin.
struct Transform {
  std::array<Scene::Point, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Scene::Point origin{};

  /// From 16 numbers, column by column.
  static Transform of_matrix(std::span<const double> m) {
    return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}, {m[12], m[13], m[14]}};
  }

  /// Scales, rotates by a quaternion, and translates. An empty part changes nothing.
  static Transform of_parts(std::span<const double> scale, std::span<const double> rotation,
                            std::span<const double> translation) {
    Transform result;
    if (!rotation.empty()) {
      const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
      // Dividing by the norm keeps a quaternion that was rounded from scaling the mesh.
      const double s = 2 / (x * x + y * y + z * z + w * w);
      result.axes = {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                      {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                      {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
    }
    for (size_t axis = 0; axis < scale.size(); ++axis) {
      for (double& part : result.axes[axis]) part *= scale[axis];
    }
    std::ranges::copy(translation, result.origin.begin());
    return result;
  }

  Scene::Point apply(const Scene::Point& point) const {
    Scene::Point result = origin;
    for (size_t i = 0; i < 3; ++i) {
      result[i] += axes[0][i] * point[0] + axes[1][i] * point[1] + axes[2][i] * point[2];
    }
    return result;
  }

  /// `inner` first, and then this.
  Transform operator*(const Transform& inner) const {
    const Transform linear{axes};
    return {{linear.apply(inner.axes[0]), linear.apply(inner.axes[1]), linear.apply(inner.axes[2])},
            apply(inner.origin)};
  }

  bool mirrors() const {
    const auto& [a, b, c] = axes;
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]) <
           0;
  }
};

}  // namespace pf::compiler
