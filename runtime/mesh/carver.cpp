// Carving refines the mesh until no edge crosses the polygon, and then removes the pieces inside.
// The faces near the polygon are broken into triangles, and its corners become vertices. An edge
// that crosses one of its sides is flipped out of the way if it lies within one of the base's
// faces, and is otherwise split at the crossing. Each of those changes leaves a valid mesh, on the
// lattice, and follows the edges' own links, so overlapping floors never mix.
//
// A crossing is seldom a lattice point. It is rounded into the polygon, so that a straight cut has
// no bumps for a path to bend at, and never into the ground from a wall, so that a path or a link
// that touched the wall still stands.
#include "runtime/mesh/carver.hpp"

#include "runtime/mesh/locate.hpp"

namespace pf::rt {

bool Carver::carve(CarvedMesh& mesh, std::span<const MeshPoint> outline,
                   std::span<const uint32_t> faces) {
  mesh_ = &mesh;
  outline_ = outline;
  out_of_memory_ = false;
  low_ = high_ = outline[0];
  for (const MeshPoint corner : outline) {
    low_ = {std::min(low_.x, corner.x), std::min(low_.y, corner.y)};
    high_ = {std::max(high_.x, corner.x), std::max(high_.y, corner.y)};
  }
  if (!gather(faces)) return false;
  for (const MeshPoint corner : outline) {
    if (!insert_corner(corner)) return false;
  }
  // A sliver may have no lattice point to be split at until its neighbours are, so it takes rounds.
  constexpr int kMostRounds = 16;
  bool changed = true;
  for (int round = 0; changed && round < kMostRounds; ++round) {
    changed = false;
    for (size_t next = 0; next < pieces_.size();) {  // The list grows on the way.
      const uint32_t piece = pieces_[next++];
      while (clear_crossing(piece)) changed = true;
      if (out_of_memory_ || !gather_new_pieces()) return false;
    }
  }
  for (const uint32_t piece : pieces_) {
    if (is_covered(piece)) mesh.remove(piece);
  }
  return true;
}

bool Carver::is_near(uint32_t face) const {
  const auto all = [&](auto is_beyond) {
    return std::ranges::all_of(view().edges_of(face), is_beyond, &MeshEdge::from);
  };
  return !view().is_closed(face) && !all([&](MeshPoint at) { return at.x < low_.x; }) &&
         !all([&](MeshPoint at) { return at.y < low_.y; }) &&
         !all([&](MeshPoint at) { return at.x > high_.x; }) &&
         !all([&](MeshPoint at) { return at.y > high_.y; });
}

bool Carver::gather(std::span<const uint32_t> faces) {
  pieces_.clear();
  bool has_room = true;
  for (const uint32_t face : faces) {
    if (is_near(face) && !mesh_->break_up(face)) return false;
    view().for_each_piece(face, [&](uint32_t piece) {
      has_room = has_room && (!is_near(piece) || pieces_.push(piece));
    });
  }
  gathered_ = view().face_count();
  return has_room;
}

bool Carver::gather_new_pieces() {
  for (; gathered_ < view().face_count(); ++gathered_) {
    if (is_near(gathered_) && !pieces_.push(gathered_)) return false;
  }
  return true;
}

// Several pieces may hold the corner, where the ground winds over itself.
bool Carver::insert_corner(MeshPoint corner) {
  for (const uint32_t piece : pieces_) {
    if (depth_in(view(), piece, corner) < 0) continue;
    const uint32_t first = view().faces[piece].first_edge;
    uint32_t near_edge = kNoEdge;
    bool has_vertex = false;
    for (uint32_t edge = first; edge < first + 3; ++edge) {
      const RealPoint from = real(view().edges[edge].from);
      const RealPoint to = real(view().end_of(view().edges[edge]));
      has_vertex = has_vertex || length(from - real(corner)) <= kSlackSteps;
      if (distance_to_segment(from, to, real(corner)) <= 2) near_edge = edge;
    }
    if (has_vertex) continue;
    if (near_edge != kNoEdge) {
      try_to_split(near_edge, {{real(corner)}, real(corner)});
    } else if (!mesh_->split_piece(piece, corner)) {
      return false;
    }
  }
  return !out_of_memory_ && gather_new_pieces();
}

// An end that is within the slack of a cut's line counts as on it, and so does not cross it.
bool Carver::find_crossing(MeshPoint from, MeshPoint to, Crossing& crossing) const {
  RealPoint start = real(outline_.back());
  for (const MeshPoint corner : outline_) {
    const RealPoint along = real(corner) - start;
    const RealPoint origin = std::exchange(start, real(corner));
    const double before = cross(along, real(from) - origin);
    const double after = cross(along, real(to) - origin);
    if (before * after >= 0) continue;
    const Cut cut{origin, unit(along), length(along)};
    if (std::min(std::abs(before), std::abs(after)) <= kSlackSteps * cut.length) continue;
    crossing = {cut, real(from) + real(to - from) * (before / (before - after))};
    const double progress = dot(crossing.at - origin, cut.direction);
    if (progress >= -1 && progress <= cut.length + 1) return true;
  }
  return false;
}

bool Carver::try_to_flip(uint32_t edge) {
  const MeshView& mesh = view();
  const MeshEdge& own = mesh.edges[edge];
  if (mesh.across(edge) == kNoEdge || mesh.whole_face(own.face) != mesh.whole_face(own.beyond)) {
    return false;
  }
  const MeshPoint near = mesh.edges[mesh.previous(edge)].from;
  const MeshPoint far = mesh.edges[mesh.previous(own.twin)].from;
  // Pieces thinner than the slack would be hard to split later.
  const double least = kSlackSteps * length(far - near);
  Crossing crossing{};
  if (static_cast<double>(side_of(far, near, own.from)) <= least ||
      static_cast<double>(side_of(near, far, mesh.end_of(own))) <= least ||
      find_crossing(near, far, crossing)) {
    return false;
  }
  mesh_->flip(edge);
  return true;
}

bool Carver::can_split(uint32_t edge, MeshPoint point) const {
  const MeshView& mesh = view();
  const auto keeps_shape = [&](uint32_t side) {
    const MeshPoint apex = mesh.edges[mesh.previous(side)].from;
    return side_of(mesh.edges[side].from, point, apex) > 0 &&
           side_of(point, mesh.end_of(mesh.edges[side]), apex) > 0;
  };
  const MeshEdge& own = mesh.edges[edge];
  return keeps_shape(edge) &&
         (mesh.across(edge) != kNoEdge ? keeps_shape(own.twin)
                                       : side_of(own.from, mesh.end_of(own), point) <= 0);
}

bool Carver::try_to_split(uint32_t edge, const Crossing& crossing) {
  if (view().across(edge) != kNoEdge && !mesh_->break_up(view().edges[edge].beyond)) {
    out_of_memory_ = true;
    return false;
  }
  const MeshPoint centre = rounded(crossing.at);
  for (const int32_t reach : {2, kSlackSteps / 2}) {
    MeshPoint best{};
    double least = INFINITY;
    for (int32_t y = -reach; y <= reach; ++y) {
      for (int32_t x = -reach; x <= reach; ++x) {
        const MeshPoint point = centre + MeshPoint{x, y};
        const RealPoint offset = real(point) - crossing.at;
        const double cost = dot(offset, offset) + (crossing.cut.depth(real(point)) < 0 ? 100 : 0);
        if (cost >= least || !can_split(edge, point)) continue;
        best = point;
        least = cost;
      }
    }
    if (least == INFINITY) continue;
    out_of_memory_ = !mesh_->split_edge(edge, best);
    return !out_of_memory_;
  }
  return false;
}

// Whether it rid the piece of an edge that crosses the outline.
bool Carver::clear_crossing(uint32_t piece) {
  const uint32_t first = view().faces[piece].first_edge;
  for (uint32_t edge = first; edge < first + 3 && !out_of_memory_; ++edge) {
    Crossing crossing{};
    if (find_crossing(view().edges[edge].from, view().end_of(view().edges[edge]), crossing) &&
        (try_to_flip(edge) || try_to_split(edge, crossing))) {
      return true;
    }
  }
  return false;
}

// A sliver that still crosses the outline goes whole, since no path may lead through the outline.
bool Carver::is_covered(uint32_t piece) const {
  RealPoint centre{};
  for (const MeshEdge& edge : view().edges_of(piece)) {
    Crossing crossing{};
    if (find_crossing(edge.from, view().end_of(edge), crossing)) return true;
    centre = centre + real(edge.from) * (1.0 / 3);
  }
  bool is_inside = false;
  RealPoint from = real(outline_.back()) - centre;
  for (const MeshPoint corner : outline_) {
    const RealPoint to = real(corner) - centre;
    if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) is_inside = !is_inside;
    from = to;
  }
  return is_inside;
}

}  // namespace pf::rt
