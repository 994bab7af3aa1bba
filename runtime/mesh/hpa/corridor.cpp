// Where the cost stays the same, the funnel algorithm (Lee and Preparata, 1984) gives the shortest
// way through the portals. Where it changes, each crossing slides along its edge until the path
// bends as light does (Mitchell and Papadimitriou, 1991). The two take turns. If the path bends at
// a vertex that has open ground all round, the corridor moves to the other side of that.
#include "runtime/mesh/hpa/corridor.hpp"

#include <array>
#include <cmath>

#include "runtime/mesh/fan.hpp"

namespace pf::rt {
namespace {

bool is_beside(MeshPoint a, MeshPoint b) {
  return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) <= kSnapSteps;
}

// The point of the segment through which the way from `before` to `after` costs least. The cost is
// convex along it, so Newton's method finds that, with bisection where that gains too little.
RealPoint refraction(RealPoint from, RealPoint to, RealPoint guess, RealPoint before,
                     double weight_before, RealPoint after, double weight_after) {
  struct Leg {
    double foot;  // How far along the segment its other end lies.
    double aside_squared;
    double weight;
  };
  const double span = length(to - from);
  const RealPoint along = (to - from) * (1 / span);
  const auto leg_to = [&](RealPoint point, double weight) {
    const double aside = cross(along, point - from);
    return Leg{dot(point - from, along), aside * aside + 1, weight};
  };
  const std::array legs{leg_to(before, weight_before), leg_to(after, weight_after)};
  const double first = std::clamp(std::min(legs[0].foot, legs[1].foot), 0.0, span);
  const double last = std::clamp(std::max(legs[0].foot, legs[1].foot), 0.0, span);
  double low = first;
  double high = last;
  double at = std::clamp(dot(guess - from, along), low, high);
  const double tolerance = std::min(span, length(after - before)) / 1024 + 1;
  for (double step = HUGE_VAL; high - low > tolerance;) {
    double slope = 0;
    double curve = 0;
    for (const Leg& leg : legs) {
      const double ahead = at - leg.foot;
      const double inverse = 1 / std::sqrt(ahead * ahead + leg.aside_squared);
      slope += leg.weight * ahead * inverse;
      curve += leg.weight * leg.aside_squared * inverse * inverse * inverse;
    }
    (slope > 0 ? high : low) = at;
    // Beside a leg's end the curve is sharp, and a short step does not mean that it has arrived.
    if (std::abs(slope) * 256 < std::min(weight_before, weight_after)) break;
    const double newton = std::clamp(at - slope / curve, low, high) - at;
    step = std::abs(newton) < std::abs(step) / 2 && std::abs(newton) > tolerance / 4
               ? newton
               : (low + high) / 2 - at;
    at += step;
  }
  // A crossing that all but meets a vertex or a bend would leave two waypoints there.
  return from + along * (at - first <= tolerance ? first : last - at <= tolerance ? last : at);
}

}  // namespace

bool Corridor::reserve(const pf_allocator& allocator, size_t size) {
  return portals_.reserve(allocator, size) && walk_.reserve(allocator, size) &&
         rerouted_.reserve(allocator, size) && bends_.reserve(allocator, size);
}

void Corridor::begin(const PricedMesh& ground) {
  ground_ = ground;
  portals_.clear();
  overflowed_ = false;
}

// Going out and straight back in is worth it only to run along cheaper ground.
void Corridor::add_to(List<Portal>& list, Portal portal) {
  if (!list.empty() && !portal.is_link && !list.back().is_link) {
    const MeshEdge& edge = mesh().edges[portal.edge];
    if (edge.twin == list.back().edge &&
        ground_.weight_of(edge.beyond) <= ground_.weight_of(edge.face)) {
      list.pop();
      return;
    }
  }
  overflowed_ |= !list.try_push(portal);
}

bool Corridor::changes_weight(uint32_t edge) const {
  return ground_.weight_of(mesh().edges[edge].face) != ground_.weight_of(mesh().edges[edge].beyond);
}

// It is rounded into the cheaper face, so that a path along a border stays on that side.
Corridor::Bend Corridor::crossing_of(uint32_t portal) const {
  const MeshEdge& edge = mesh().edges[walk_[portal].edge];
  const double weight = ground_.weight_of(edge.face);
  const bool is_beyond = ground_.weight_of(edge.beyond) < weight;
  const uint32_t face = is_beyond ? edge.beyond : edge.face;
  const MeshPoint end = mesh().end_of(edge);
  MeshPoint at = walk_[portal].at;
  for (const MeshPoint vertex : {edge.from, end}) {
    if (is_beside(vertex, at)) at = vertex;
  }
  return {
      settle(mesh(), face, real(at)), portal + (is_beyond ? 1 : 0), kNoEdge, face, portal, weight};
}

void Corridor::funnel_to(const Bend& end) {
  const MeshEdge* edges = mesh().edges.data();
  struct Ray {
    MeshPoint along;
    uint32_t portal;
  };
  MeshPoint apex = bends_.back().at;
  Ray left{};
  Ray right{};
  bool is_open = false;
  for (uint32_t portal = bends_.back().next; portal <= end.next; ++portal) {
    const bool is_end = portal == end.next;
    const MeshEdge* edge = is_end ? nullptr : &edges[walk_[portal].edge];
    const MeshPoint to_right = (is_end ? end.at : edge->from) - apex;
    const MeshPoint to_left = (is_end ? end.at : edges[edge->next].from) - apex;
    if (!is_open) {
      // A portal that the apex lies on is crossed there and then.
      is_open = cross(to_right, to_left) != 0 || dot(to_right, to_left) > 0;
      left = {to_left, portal};
      right = {to_right, portal};
      continue;
    }
    const bool narrows_right = cross(right.along, to_right) >= 0;
    const bool narrows_left = cross(to_left, left.along) >= 0;
    const bool turns_left = narrows_right && cross(left.along, to_right) > 0;
    if (!turns_left && !(narrows_left && cross(to_left, right.along) > 0)) {
      if (narrows_right) right = {to_right, portal};
      if (narrows_left) left = {to_left, portal};
      continue;
    }
    portal = turns_left ? left.portal : right.portal;
    const uint32_t spoke = turns_left ? edges[walk_[portal].edge].next : walk_[portal].edge;
    apex = edges[spoke].from;
    overflowed_ |=
        !bends_.try_push({apex, portal + 1, spoke, edges[spoke].face, portal, end.weight});
    is_open = false;
  }
  overflowed_ |= !bends_.try_push(end);
}

// A leg that runs along an edge of the face where it ends is in the cheaper of the two areas there.
double Corridor::weight_of_leg(MeshPoint from, const Bend& to) const {
  if (to.weight == ground_.costs->least) return to.weight;
  const MeshView& view = mesh();
  const uint32_t face = to.portal < walk_.size() ? view.edges[walk_[to.portal].edge].face : to.face;
  for (uint32_t edge = view.faces[face].first_edge; edge < view.faces[face + 1].first_edge;
       ++edge) {
    const MeshEdge& own = view.edges[edge];
    if (lies_between(own.from, from, view.end_of(own)) &&
        lies_between(own.from, to.at, view.end_of(own)) && view.across(edge) != kNoEdge) {
      return std::min(to.weight, ground_.weight_of(own.beyond));
    }
  }
  return to.weight;
}

Cost Corridor::pull(MeshSpot start, MeshSpot goal) {
  const auto count = static_cast<uint32_t>(walk_.size());
  bends_.clear();
  bends_.push({start.at, 0, kNoEdge, start.face});
  for (uint32_t portal = 0; portal < count && ground_.costs->weighted; ++portal) {
    if (changes_weight(walk_[portal].edge)) funnel_to(crossing_of(portal));
  }
  funnel_to({goal.at, count, kNoEdge, goal.face, count, ground_.weight_of(goal.face)});
  Cost cost = 0;
  for (size_t at = 1; at < bends_.size(); ++at) {
    const auto steps = static_cast<double>(walk_cost(bends_[at - 1].at, bends_[at].at));
    cost += static_cast<Cost>(std::llround(steps * weight_of_leg(bends_[at - 1].at, bends_[at])));
  }
  return cost;
}

// Portals `first` to `last` go round the bend's vertex. Adds those that go round it the other way,
// unless something there is in the way or costs differently.
bool Corridor::add_other_way(const Bend& bend, uint32_t first, uint32_t last) {
  const MeshView& view = mesh();
  const bool is_on_left = bend.spoke != walk_[bend.portal].edge;
  const uint32_t entry = view.edges[walk_[last].edge].twin;
  const uint32_t begin = is_on_left ? view.edges[walk_[first].edge].next : walk_[first].edge;
  const uint32_t end = is_on_left ? entry : view.edges[entry].next;
  bool is_even = true;
  const bool has_wall = for_each_edge_around(view, begin, [&](uint32_t spoke) {
    is_even = is_even && ground_.weight_of(view.edges[spoke].face) == bend.weight;
  });
  if (has_wall || !is_even) return false;
  for (uint32_t spoke = begin; spoke != end; spoke = view.rotated(spoke, !is_on_left))
    add_to(rerouted_, {is_on_left ? spoke : view.previous(spoke), bend.at});
  return true;
}

bool Corridor::go_round_vertices() {
  const MeshView& view = mesh();
  rerouted_.clear();
  uint32_t copied = 0;
  bool has_rerouted = false;
  for (size_t at = 1; at + 1 < bends_.size(); ++at) {
    const Bend& bend = bends_[at];
    if (bend.spoke == kNoEdge || view.edges[bend.spoke].vertex < view.corners.size() ||
        bend.portal < copied || side_of(bends_[at - 1].at, bend.at, bends_[at + 1].at) == 0) {
      continue;
    }
    const bool is_on_left = bend.spoke != walk_[bend.portal].edge;
    const auto shares_vertex = [&](uint32_t portal) {
      const MeshEdge& edge = view.edges[walk_[portal].edge];
      return (is_on_left ? view.end_of(edge) : edge.from) == bend.at;
    };
    uint32_t first = bend.portal;
    uint32_t last = bend.portal;
    while (first > copied && shares_vertex(first - 1)) --first;
    while (last + 1 < walk_.size() && shares_vertex(last + 1)) ++last;
    for (; copied < first; ++copied) add_to(rerouted_, walk_[copied]);
    if (add_other_way(bend, first, last)) {
      copied = last + 1;
      has_rerouted = true;
    }
  }
  if (!has_rerouted) return false;
  for (; copied < walk_.size(); ++copied) add_to(rerouted_, walk_[copied]);
  std::swap(walk_, rerouted_);
  return true;
}

// Returns whether a crossing has come to meet a bend beside it, which saves a waypoint.
bool Corridor::slide_crossings() {
  bool has_met = false;
  for (size_t at = 1; at + 1 < bends_.size(); ++at) {
    Bend& bend = bends_[at];
    if (bend.spoke != kNoEdge) continue;
    const MeshEdge& edge = mesh().edges[walk_[bend.portal].edge];
    const auto meets_bend = [&] {
      return is_beside(bend.at, bends_[at - 1].at) || is_beside(bend.at, bends_[at + 1].at);
    };
    const bool was_apart = !meets_bend();
    bend.at = walk_[bend.portal].at = rounded(refraction(
        real(edge.from), real(mesh().end_of(edge)), real(bend.at), real(bends_[at - 1].at),
        bend.weight, real(bends_[at + 1].at), bends_[at + 1].weight));
    has_met = has_met || (was_apart && meets_bend());
  }
  return has_met;
}

// Adds the stops between the ends of `walk_`.
Cost Corridor::tighten_walk(MeshSpot start, MeshSpot goal, List<MeshStop>& stops) {
  constexpr int kMostRounds = 64;
  constexpr Cost kLeastGainShare = 1024;
  const size_t first_stop = stops.size();
  Cost least = kNoCost;
  for (int round = 0; round < kMostRounds && !overflowed_; ++round) {
    const Cost cost = pull(start, goal);
    if (cost >= least) break;
    const bool gained = least - cost > cost / kLeastGainShare;
    least = cost;
    stops.resize(first_stop);
    for (size_t at = 1; at + 1 < bends_.size(); ++at) {
      const Bend& bend = bends_[at];
      const Vertex vertex = bend.spoke != kNoEdge ? mesh().edges[bend.spoke].vertex : kNoVertex;
      overflowed_ |= stops.size() + 1 >= stops.capacity();
      if (!overflowed_) stops.push({bend.at, vertex, false, bend.face});
    }
    const bool slides_on = ground_.costs->weighted && (slide_crossings() || gained);
    if (!go_round_vertices() && !slides_on) break;
  }
  return least;
}

Cost Corridor::pull_tight(MeshSpot start, MeshSpot goal, List<MeshStop>& stops) {
  const MeshView& view = mesh();
  Cost cost = 0;
  stops.clear();
  walk_.clear();
  for (const Portal& portal : portals_) {
    if (!portal.is_link) {
      walk_.push(portal);
      continue;
    }
    const Vertex landing = view.other_end(portal.edge);
    cost += tighten_walk(start, view.spot_of(portal.edge), stops);
    if (overflowed_ || stops.size() + 3 > stops.capacity()) return kNoCost;
    cost += view.links[view.link_at(landing)].cost;
    start = view.spot_of(landing);
    stops.push({view.corners[portal.edge].at, portal.edge, false});
    stops.push({start.at, landing, true});
    walk_.clear();
  }
  cost += tighten_walk(start, goal, stops);
  return overflowed_ ? kNoCost : cost;
}

}  // namespace pf::rt
