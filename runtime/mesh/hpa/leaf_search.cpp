#include "runtime/mesh/hpa/leaf_search.hpp"

#include "runtime/mesh/hpa/entrances.hpp"
#include "runtime/mesh/world/mesh_copy.hpp"

namespace pf::rt {
namespace {

// Whether the point lies to that side of the line, where side 0 is the left.
bool lies_to(size_t side, RealPoint from, RealPoint to, RealPoint point) {
  const double turn = cross(to - from, point - from);
  return (side == 0 ? turn : -turn) > 0;
}

// Calls `visit` with each edge that the line crosses, and returns whether it got to its end.
template <class Visit>
bool follow_line(const MeshView& mesh, FacePoint from, FacePoint to, Visit visit) {
  // Rounding could lead a line in a circle, and a long one is seldom clear.
  constexpr int kMostPieces = 64;
  const uint32_t whole = mesh.whole_face(from.face);
  for (int crossed = 0; from.face != to.face; ++crossed) {
    const MeshEdge* exit = nullptr;
    for (const MeshEdge& edge : mesh.edges_of(from.face)) {
      if (!lies_to(0, from.at, to.at, real(edge.from)) &&
          lies_to(0, from.at, to.at, real(mesh.end_of(edge))))
        exit = &edge;
    }
    if (exit == nullptr || exit->twin == kNoEdge || mesh.whole_face(exit->beyond) != whole ||
        crossed == kMostPieces) {
      return false;
    }
    visit(static_cast<uint32_t>(exit - mesh.edges.data()));
    from.face = exit->beyond;
  }
  return true;
}

}  // namespace

bool add_straight_portals(const MeshView& mesh, FacePoint from, FacePoint to, Corridor& corridor) {
  return follow_line(mesh, from, to, [](uint32_t /*edge*/) {}) &&
         follow_line(mesh, from, to, [&](uint32_t edge) { corridor.add({edge}); });
}

inline bool LeafSearch::Funnel::hides(size_t side, RealPoint point) const {
  return lies_to(side, apex.at, limits[side].at, point);
}

// The last root of the way to a point that this side hides from the apex.
inline const LeafSearch::Root& LeafSearch::Funnel::bend_on(size_t side, RealPoint point) const {
  return lies_to(side, limits[side].at, ends[side].at, point) ? ends[side] : limits[side];
}

inline LeafSearch::Root LeafSearch::Funnel::reach(RealPoint point) const {
  return (hides(0, point)   ? bend_on(0, point)
          : hides(1, point) ? bend_on(1, point)
                            : apex)
      .towards(point);
}

inline LeafSearch::Funnel LeafSearch::Funnel::through(RealPoint left, RealPoint right) const {
  const std::array next{reach(left), reach(right)};
  if (hides(0, right)) return {bend_on(0, right), next, next};
  if (hides(1, left)) return {bend_on(1, left), next, next};
  return {
      apex, {hides(0, left) ? limits[0] : next[0], hides(1, right) ? limits[1] : next[1]}, next};
}

bool LeafSearch::reserve(const pf_allocator& allocator, const MeshView& base, MeshRoom room) {
  const size_t count = edge_room(base, room) - base.edges.size() + 2 * size_t{room.links};
  if (count <= nodes_.size()) return true;
  LeafSearch larger;
  if (!larger.nodes_.allocate(allocator, count) || !larger.states_.allocate(allocator, count) ||
      !larger.open_.allocate(allocator, count) || !larger.trail_.allocate(allocator, count)) {
    return false;
  }
  *this = std::move(larger);
  return true;
}

// Of two funnels into one edge, the one with the shorter ways to its ends is kept.
inline void LeafSearch::offer(uint32_t node, const Funnel& funnel, double key, uint32_t parent) {
  const auto sum = [](const Funnel& of) { return of.ends[0].length + of.ends[1].length; };
  Node& own = nodes_[node];
  const bool is_open = states_[node] == kOpen;
  if (is_open && sum(own.funnel) <= sum(funnel)) return;
  const auto whole_key = static_cast<Cost>(static_cast<int64_t>(key));
  own = {funnel, parent, is_open ? std::min(own.key, whole_key) : whole_key};
  states_[node] = kOpen;
  open_.push_or_lower(node, own.key);
}

void LeafSearch::cross_piece(uint32_t face, const Funnel& funnel, uint32_t node) {
  const MeshView& mesh = *mesh_;
  for (uint32_t edge = mesh.faces[face].first_edge; edge < mesh.faces[face + 1].first_edge;
       ++edge) {
    const uint32_t onward = mesh.edges[edge].twin - first_edge_;
    const uint32_t back = edge - first_edge_;
    if (onward >= edge_count_ || back == node || states_[onward] == kClosed) continue;
    const Funnel next =
        funnel.through(real(mesh.end_of(mesh.edges[edge])), real(mesh.edges[edge].from));
    // Where the ways round an obstacle meet, the longer ends.
    const std::array<Root, 2>& met = nodes_[back].funnel.ends;
    if (states_[back] != kUnseen && met[1].length <= next.ends[0].length &&
        met[0].length <= next.ends[1].length) {
      continue;
    }
    const RealPoint nearest = nearest_on_segment(next.ends[0].at, next.ends[1].at, next.apex.at);
    offer(onward, next, next.apex.towards(nearest).length, node);
  }
  for (const Vertex end : mesh.link_ends_in(face)) {
    const Vertex other = mesh.other_end(end);
    if (mesh.whole_face(mesh.spot_of(other).face) != whole_ ||
        states_[landing_node(other)] == kClosed ||
        !mesh.can_jump_from(side_ == kForward ? end : other)) {
      continue;
    }
    const double length = funnel.reach(real(mesh.corners[end].at)).length +
                          mesh.links[mesh.link_at(end)].steps() / weight_;
    offer(landing_node(other), Funnel::all_round({real(mesh.corners[other].at), length}), length,
          node);
  }
}

void LeafSearch::flood(const PricedMesh& ground, FacePoint start, Side side) {
  const MeshView& mesh = *(mesh_ = ground.mesh);
  start_ = start;
  side_ = side;
  weight_ = ground.weight_of(start.face);
  whole_ = mesh.whole_face(start.face);
  first_edge_ = edge_count_ = 0;
  if (whole_ != start.face) {
    first_edge_ = mesh.faces[mesh.overlay.pieces[whole_].next].first_edge;
    mesh.for_each_piece(whole_, [&](uint32_t piece) {
      edge_count_ = mesh.faces[piece + 1].first_edge - first_edge_;
    });
  }
  std::fill_n(states_.data(), edge_count_, kUnseen);
  EntranceIds::for_each_link_end(mesh, whole_,
                                 [&](Vertex end) { states_[landing_node(end)] = kUnseen; });
  cross_piece(start.face, Funnel::all_round({start.at, 0}), kStart);
  for (expanded_ = 1; !open_.empty(); ++expanded_) {
    const uint32_t node = open_.pop().node;
    states_[node] = kClosed;
    cross_piece(node < edge_count_ ? mesh.edges[first_edge_ + node].face
                                   : mesh.spot_of(mesh.first_link_end() + node - edge_count_).face,
                nodes_[node].funnel, node);
  }
}

LeafSearch::Way LeafSearch::best_way_to(FacePoint point) const {
  const MeshView& mesh = *mesh_;
  Way best{point.face == start_.face ? length(point.at - start_.at) : HUGE_VAL, kStart};
  if (point.face == kNoFace) return best;
  const auto try_node = [&](uint32_t node) {
    if (states_[node] == kUnseen) return;
    const double length = nodes_[node].funnel.reach(point.at).length;
    if (length < best.length) best = {length, node};
  };
  for (uint32_t edge = mesh.faces[point.face].first_edge;
       edge < mesh.faces[point.face + 1].first_edge && edge_count_ != 0; ++edge) {
    try_node(edge - first_edge_);
  }
  for (const Vertex end : mesh.link_ends_in(point.face)) try_node(landing_node(end));
  return best;
}

bool LeafSearch::add_portals(FacePoint point, Corridor& corridor) {
  const MeshView& mesh = *mesh_;
  const Way way = best_way_to(point);
  trail_.clear();
  for (uint32_t node = way.node; node != kStart; node = nodes_[node].parent) trail_.push(node);
  if (side_ == kForward) std::ranges::reverse(trail_);
  for (const uint32_t node : trail_) {
    if (node < edge_count_) {
      corridor.add({side_ == kForward ? mesh.edges[first_edge_ + node].twin : first_edge_ + node});
    } else {
      const Vertex landing = mesh.first_link_end() + node - edge_count_;
      corridor.add({side_ == kForward ? mesh.other_end(landing) : landing, {}, true});
    }
  }
  return way.length < HUGE_VAL;
}

}  // namespace pf::rt
