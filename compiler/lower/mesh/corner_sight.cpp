#include "compiler/lower/mesh/corner_sight.hpp"

#include <tbb/parallel_for.h>

#include <numeric>

#include "compiler/geometry/mesh_tables.hpp"

namespace pf::compiler {
namespace {

struct SightCollector {
  const rt::MeshView& mesh;
  MeshPoint apex;
  CornerSight::Seen seen;
  std::vector<rt::Cone> cones;

  void see_face(uint32_t face, const rt::Wedge& wedge) {
    seen.faces.push_back({face, wedge});
    for (const Vertex end : mesh.link_ends_in(face)) {
      if (wedge.holds(mesh.corners[end].at - apex)) seen.corners.push_back(end);
    }
  }
  void see_vertex(uint32_t edge) {
    const Vertex vertex = mesh.edges[edge].vertex;
    if (vertex < mesh.corners.size()) seen.corners.push_back(vertex);
  }
  static uint32_t goal_face() { return rt::kNoFace; }
  void pass(const rt::Cone& cone) { cones.push_back(cone); }
};

// A corner hides those in line behind it, which a path reaches through it at the same cost. This
// keeps a straight row of corners from being joined each to each.
void drop_hidden(const rt::MeshView& mesh, MeshPoint apex, std::vector<Vertex>& corners) {
  const auto bearing = [&](Vertex corner) {
    const MeshPoint step = mesh.corners[corner].at - apex;
    const int32_t steps = std::max(std::gcd(step.x, step.y), 1);
    return std::tuple(step.x / steps, step.y / steps, steps, corner);
  };
  std::vector<decltype(bearing(0))> bearings;
  std::ranges::transform(corners, std::back_inserter(bearings), bearing);
  std::ranges::sort(bearings);
  corners.clear();
  std::tuple<int32_t, int32_t, int32_t> blocker{};
  for (const auto& [x, y, steps, corner] : bearings) {
    if (std::tuple(x, y) == std::tuple(get<0>(blocker), get<1>(blocker)) && get<2>(blocker) != 0 &&
        steps > get<2>(blocker)) {
      continue;
    }
    if (!mesh.is_link_end(corner)) blocker = {x, y, steps};
    corners.push_back(corner);
  }
}

}  // namespace

CornerSight::CornerSight(const rt::MeshView& mesh) : mesh_(mesh), wall_out_(mesh.corners.size()) {
  for (uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
    const rt::MeshEdge& own = mesh.edges[edge];
    if (own.twin == rt::kNoEdge && own.vertex < wall_out_.size()) wall_out_[own.vertex] = edge;
  }
}

// A direction is tangent if a path could take it after following the other wall to the corner.
CornerSight::Seen CornerSight::look(Vertex corner, Flank flank) const {
  SightCollector collector{mesh_, mesh_.corners[corner].at};
  if (mesh_.is_link_end(corner)) {
    if (flank == Flank::kWallOut) look_around(mesh_, mesh_.spot_of(corner), collector);
  } else if (flank == Flank::kWallIn) {
    look_behind(mesh_, wall_out_[corner], -wedge_at(mesh_, wall_out_[corner]).right, true,
                collector);
  } else {
    const uint32_t last = last_edge_around(mesh_, wall_out_[corner], true);
    look_behind(mesh_, last, -wedge_at(mesh_, last).left, false, collector);
  }
  while (!collector.cones.empty()) {
    const rt::Cone cone = collector.cones.back();
    collector.cones.pop_back();
    look_across(mesh_, collector.apex, cone, collector);
  }
  return std::move(collector.seen);
}

Graph lower_mesh(const rt::MeshView& mesh, const Progress::Report& report) {
  const CornerSight sight(mesh);
  const auto count = static_cast<Vertex>(mesh.corners.size());
  Progress progress(report, "joining corners", count);
  std::vector<std::vector<Vertex>> seen(count);
  tbb::parallel_for(Vertex{0}, count, [&](Vertex corner) {
    for (const Flank flank : {Flank::kWallOut, Flank::kWallIn}) {
      std::vector<Vertex> corners = sight.look(corner, flank).corners;
      if (!mesh.is_link_end(corner)) drop_hidden(mesh, mesh.corners[corner].at, corners);
      seen[corner].insert(seen[corner].end(), corners.begin(), corners.end());
    }
    std::ranges::sort(seen[corner]);
    progress.advance();
  });

  Lists<Arc> arcs;
  for (Vertex tail = 0; tail < count; ++tail) {
    for (const Vertex head : seen[tail]) {
      if (!std::ranges::binary_search(seen[head], tail)) continue;
      const Cost cost = walk_cost(mesh.corners[tail].at, mesh.corners[head].at);
      arcs.items.push_back({head, std::max<Cost>(cost, 1)});
    }
    if (mesh.is_link_end(tail) && mesh.can_jump_from(tail)) {
      arcs.items.push_back({mesh.other_end(tail), mesh.links[mesh.link_at(tail)].cost});
    }
    arcs.close_list();
  }
  return Graph(arcs);
}

}  // namespace pf::compiler
