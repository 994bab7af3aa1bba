#include "runtime/mesh/mesh_path.hpp"

#include "runtime/mesh/locate.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {

MeshSpots spots_meant_by(const MeshView& mesh, const pf_position& waypoint) {
  const MeshSpots located = locate(mesh, waypoint);
  MeshSpots spots = located;
  const double snap = snap_steps(mesh, waypoint);
  for (const MeshSpot& spot : located) {
    for (const MeshEdge& edge : mesh.edges_of(spot.face)) {
      const MeshPoint offset = edge.from - spot.at;
      if (offset != MeshPoint{} && std::max(std::abs(offset.x), std::abs(offset.y)) <= snap)
        spots.add({edge.from, spot.face});
    }
  }
  return spots;
}

bool MeshPath::reserve(const pf_allocator& allocator, size_t most_stops, size_t link_count) {
  const size_t most_links = 2 * link_count;
  return stops_.reserve(allocator, most_stops) && points_.reserve(allocator, most_stops + 3) &&
         links_.reserve(allocator, most_links) && written_links_.reserve(allocator, most_links);
}

Cost MeshPath::cost(const MeshView& mesh, MeshPoint start, MeshPoint goal) const {
  Cost cost = 0;
  for (const MeshStop& stop : stops_) {
    cost += stop.jumped ? stop.link(mesh).cost : walk_cost(start, stop.at);
    start = stop.at;
  }
  return cost + walk_cost(start, goal);
}

void MeshPath::trace(const MeshView& mesh, const MeshPathEnd& start, const MeshPathEnd& goal) {
  const auto add_end = [&](const MeshPathEnd& end) {
    points_.push({end.position.x, end.position.y, height_at(mesh, end.spot)});
  };
  points_.clear();
  links_.clear();
  add_end(start);
  MeshPoint last = start.spot.at;
  for (size_t i = 0; i < stops_.size(); ++i) {
    const MeshStop& stop = stops_[i];
    const MeshStop next = i + 1 < stops_.size() ? stops_[i + 1] : MeshStop{goal.spot.at};
    if (stop.jumped) {
      links_.push({static_cast<uint32_t>(points_.size()), stop.link(mesh).id});
    } else if (next.jumped ? stop.at == last : lies_between(last, stop.at, next.at)) {
      continue;
    }
    const double height = stop.vertex != kNoVertex ? stop.owner(mesh).height_of(stop.vertex) : NAN;
    points_.push(!std::isnan(height) ? mesh.lattice.to_source(stop.at, height)
                                     : position_of(mesh, {stop.at, stop.face}));
    last = stop.at;
  }
  if (last == goal.spot.at) {
    if (points_.size() == 1) return;
    points_.pop();
  }
  add_end(goal);
}

bool MeshPath::can_be_followed(const MeshView& mesh, const MeshSpots& start,
                               const MeshSpots& goal) const {
  MeshSpots reached = start;
  const auto gets_to = [&](MeshSpot to) {
    return std::ranges::any_of(reached, [&](MeshSpot from) { return in_sight(mesh, from, to); });
  };
  for (const MeshStop& stop : stops_) {
    if (!stop.jumped) {
      reached = spots_in_sight(mesh, reached, stop.at);
      continue;
    }
    const MeshView& owner = stop.owner(mesh);
    const Vertex first = mesh.end_of_link(stop.link(mesh).id);
    if (first == kNoVertex) return false;
    const Vertex landing = first + (stop.vertex - owner.first_link_end()) % 2;
    const Vertex take_off = mesh.other_end(landing);
    if (mesh.corners[landing].at != stop.at ||
        mesh.corners[take_off].at != owner.corners[owner.other_end(stop.vertex)].at ||
        !mesh.can_jump_from(take_off) || !gets_to(mesh.spot_of(take_off))) {
      return false;
    }
    reached.clear();
    reached.add(mesh.spot_of(landing));
  }
  return std::ranges::any_of(goal, gets_to);
}

void MeshPath::prepend(pf_position point) {
  points_.push(point);
  std::rotate(points_.begin(), points_.end() - 1, points_.end());
  for (pf_link_use& use : links_) ++use.point;
}

void MeshPath::write(const MeshView& mesh, bool follows_ground, PointWriter& out) {
  written_links_.clear();
  for (size_t i = 0; i < points_.size(); ++i) {
    const size_t taken = written_links_.size();
    if (taken < links_.size() && links_[taken].point == i) {
      written_links_.push({static_cast<uint32_t>(out.count()), links_[taken].link});
    } else if (follows_ground && i > 0 && !mesh.heights.empty()) {
      follow_ground(mesh.built().detail(), points_[i - 1], points_[i], ground_tolerance_, out);
    }
    out.add(points_[i]);
  }
}

bool joined_by_link(const MeshView& mesh, const pf_position& from, const pf_position& to) {
  const auto stands_at = [&](const pf_position& point, Vertex vertex) {
    return length(mesh.lattice.to_steps(point) - real(mesh.corners[vertex].at)) <=
           snap_steps(mesh, point);
  };
  for (Vertex end = mesh.first_link_end(); end < mesh.corners.size(); ++end) {
    if (stands_at(from, end) && stands_at(to, mesh.other_end(end)) && mesh.can_jump_from(end))
      return true;
  }
  return false;
}

bool is_walkable(const MeshView& mesh, std::span<const pf_position> points) {
  MeshSpots reached;
  for (size_t i = 0; i < points.size(); ++i) {
    MeshSpots next;
    for (const MeshSpot& to : spots_meant_by(mesh, points[i])) {
      const auto sees = [&](MeshSpot from) { return in_sight(mesh, from, to); };
      if (i == 0 || std::ranges::any_of(reached, sees)) next.add(to);
    }
    if (next.empty()) return false;
    reached = next;
  }
  return true;
}

}  // namespace pf::rt
