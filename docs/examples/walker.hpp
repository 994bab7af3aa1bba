// An agent that walks a baked level. docs/scenes.md explains each part.
#pragma once

#include <array>
#include <cmath>
#include <pf/pf.hpp>
#include <vector>

namespace walking {

// This stands for the engine's own vector, with y up.
struct Vec3 {
  float x, y, z;
};
using Nav = pf::YUp<Vec3>;

struct Walker {
  pf::MeshPoint feet{};
  std::array<Vec3, 64> waypoints{};
  size_t count = 0, next = 0;
};

inline bool spawn(Nav nav, Walker& walker, Vec3 near) {
  return nav.place(near, 2.0, walker.feet) == PF_OK;
}

inline bool send(Nav nav, Walker& walker, Vec3 goal) {
  pf::Path path;
  const pf::Status status =
      nav.path(Nav::vector(walker.feet), goal, walker.waypoints, path, PF_CLOSEST);
  walker.count = status == PF_OK || status == PF_PARTIAL ? path.count : 0;
  walker.next = 1;
  return walker.count != 0;
}

// Returns where to draw the agent.
inline Vec3 update(Nav nav, Walker& walker, float stride) {
  if (walker.next < walker.count) {
    const Vec3 at = Nav::vector(walker.feet);
    Vec3 aim = walker.waypoints[walker.next];
    const float left = std::hypot(aim.x - at.x, aim.z - at.z);
    if (left > stride) {
      aim = {at.x + (aim.x - at.x) * stride / left, at.y, at.z + (aim.z - at.z) * stride / left};
    }
    if (nav.move(walker.feet, aim) == PF_OK && left <= stride) ++walker.next;
  }
  return Nav::vector(walker.feet);
}

inline bool wander(pf::Query& query, Walker& walker, uint64_t seed) {
  pf::MeshPoint goal;
  return query.random_point(walker.feet, 5.0, seed, goal) == PF_OK &&
         send(Nav(query), walker, Nav::vector(goal));
}

template <class DrawLine>
void draw_walls(pf::Query& query, DrawLine draw_line) {
  size_t count = 0;
  query.triangles({}, count);
  std::vector<pf_mesh_triangle> triangles(count);
  query.triangles(triangles, count);
  for (const auto& [a, b, c, face, walls] : triangles) {
    if ((walls & 1) != 0) draw_line(Nav::vector(a), Nav::vector(b));
    if ((walls & 2) != 0) draw_line(Nav::vector(b), Nav::vector(c));
    if ((walls & 4) != 0) draw_line(Nav::vector(c), Nav::vector(a));
  }
}

}  // namespace walking
