#include "runtime/mesh/margin.hpp"

#include "runtime/mesh/cones.hpp"

namespace pf::rt {
namespace {

double distance_to(const MeshView& mesh, const MeshEdge& edge, MeshPoint point) {
  return distance_to_segment(real(edge.from), real(mesh.end_of(edge)), real(point));
}

}  // namespace

Margin::Margin(const MeshView& mesh, uint32_t wall, double radius_steps) {
  const MeshPoint from = mesh.edges[wall].from;
  const MeshPoint to = mesh.end_of(mesh.edges[wall]);
  const RealPoint offset = to_the_left(to - from) * radius_steps;
  // The rounding at the wall's start belongs to the wall before, but the strip must meet it.
  add_rounding(mesh, wall, radius_steps);
  const MeshPoint last = count_ > 0 ? points_[0] : rounded(real(from) + offset);
  points_[0] = from;
  points_[1] = to;
  count_ = 2;
  add_rounding(mesh, last_edge_around(mesh, mesh.edges[wall].next, false), radius_steps);
  if (count_ == 2) points_[count_++] = rounded(real(to) + offset);
  points_[count_++] = last;
}

// Adds the corners round the vertex that the wall leaves, from that wall to the one before it.
void Margin::add_rounding(const MeshView& mesh, uint32_t wall_out, double radius_steps) {
  if (!is_reflex(mesh, wall_out)) return;
  const MeshPoint wall_in = wedge_at(mesh, last_edge_around(mesh, wall_out, true)).left;
  const RealPoint centre = real(mesh.edges[wall_out].from);
  for_each_corner_of_arc(
      to_the_left(-wall_in), to_the_left(wedge_at(mesh, wall_out).right),
      [&](RealPoint offset) { points_[count_++] = rounded(centre + offset * radius_steps); });
}

std::span<const uint32_t> MarginFaces::find(const MeshView& mesh, uint32_t wall,
                                            double radius_steps) {
  while (!found_.empty()) is_found_[found_.pop()] = 0;
  const MeshEdge& own = mesh.edges[wall];
  found_.push(own.face);
  is_found_[own.face] = 1;
  for (size_t next = 0; next < found_.size(); ++next) {
    for (const MeshEdge& edge : mesh.edges_of(found_[next])) {
      if (edge.twin == kNoEdge || is_found_[edge.beyond] != 0) continue;
      const double gap =
          std::min({distance_to(mesh, own, edge.from), distance_to(mesh, own, mesh.end_of(edge)),
                    distance_to(mesh, edge, own.from), distance_to(mesh, edge, mesh.end_of(own))});
      if (gap > 1.02 * radius_steps + kLeastRadiusSteps) continue;
      found_.push(edge.beyond);
      is_found_[edge.beyond] = 1;
    }
  }
  return found_;
}

}  // namespace pf::rt
