#include "runtime/mesh/polyanya.hpp"

#include <algorithm>
#include <limits>

#include "runtime/mesh/goals/range_region.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

constexpr double kUnreached = std::numeric_limits<double>::infinity();

Cost key_of(double cost) { return static_cast<Cost>(static_cast<int64_t>(std::min(cost, 0x1p62))); }

}  // namespace

bool Polyanya::allocate(const pf_allocator& allocator, uint32_t vertex_count,
                        uint32_t cone_capacity, bool may_run_out) {
  may_run_out_ = may_run_out;
  start_root_ = vertex_count;
  goal_root_ = vertex_count + 1;
  const size_t root_count = size_t{vertex_count} + 2;
  return roots_.allocate(allocator, root_count, {.cost = kUnreached}) &&
         reached_.allocate(allocator, root_count) && waiting_.allocate(allocator, cone_capacity) &&
         free_slots_.allocate(allocator, cone_capacity) &&
         open_.allocate(allocator, root_count + cone_capacity);
}

void Polyanya::begin(const MeshView& mesh, MeshSpot start, MeshSpot goal) {
  goal_ = goal_spot_ = goal;
  goal_whole_face_ = mesh.whole_face(goal.face);
  region_ = nullptr;
  goal_radius_ = 0;
  set_off(mesh, start);
}

void Polyanya::begin(const MeshView& mesh, MeshSpot start, const RangeRegion& region) {
  goal_ = {region.hub(), kNoFace};
  goal_whole_face_ = kNoFace;
  region_ = &region;
  goal_radius_ = region.hub_radius();
  set_off(mesh, start);
}

void Polyanya::set_off(const MeshView& mesh, MeshSpot start) {
  while (!reached_.empty()) roots_[reached_.pop()].cost = kUnreached;
  waiting_.clear();
  free_slots_.clear();
  open_.clear();
  mesh_ = mesh;
  out_of_nodes_ = false;
  expanded_ = generated_ = 0;
  bounds_.aim(mesh_, goal_);
  improve(start_root_, start.at, 0, kNoEdge);
  stand_at(start_root_);
  // One line is far cheaper to follow than the cones around it, and only a link can beat it.
  if (region_ == nullptr &&
      (mesh.links.empty() || bounds_.from(real(start.at)) >= length(real(goal_.at - start.at))) &&
      in_sight(mesh, start, goal_)) {
    improve(goal_root_, goal_.at, length(goal_.at - start.at), 0);
    return open_root(goal_root_);
  }
  look_around(mesh_, start, *this);
  follow_lone_cones();
}

pf_status Polyanya::advance(uint64_t expansions) {
  while (!out_of_nodes_) {
    if (open_.empty()) return PF_NO_PATH;
    if (open_.top().node == goal_root_) return PF_OK;
    if (expansions == 0) return PF_IN_PROGRESS;
    const Vertex node = open_.pop().node;
    if (node < roots_.size()) {
      expand_root(node);
    } else {
      const auto slot = static_cast<uint32_t>(node - roots_.size());
      const Waiting waiting = waiting_[slot];
      free_slots_.push(slot);
      if (waiting.root_cost != roots_[waiting.root].cost) continue;
      stand_at(waiting.root);
      look_across(mesh_, apex_, waiting.cone, *this);
    }
    ++expanded_;
    --expansions;
    follow_lone_cones();
  }
  return PF_OUT_OF_NODES;
}

void Polyanya::read_stops(List<MeshStop>& stops) const {
  stops.clear();
  for (Vertex root = roots_[goal_root_].parent; root != start_root_; root = roots_[root].parent) {
    const Root& own = roots_[root];
    stops.push({own.at, root, own.edge == kNoEdge,
                mesh_.is_link_end(root) ? kNoFace : mesh_.edges[own.edge].face});
  }
  std::ranges::reverse(stops);
}

PF_INLINE void Polyanya::see_face(uint32_t face, const Wedge& wedge) {
  const auto see = [&](Vertex root, MeshPoint at) {
    if (wedge.holds(at - apex_) && improve(root, at, root_cost_ + length(at - apex_), 0)) {
      open_root(root);
    }
  };
  if (face == goal_.face) see(goal_root_, goal_.at);
  if (region_ != nullptr) [[unlikely]]
    see_region(face, wedge);
  if (mesh_.links.empty()) return;
  for (const Vertex end : mesh_.link_ends_in(face)) {
    if (mesh_.can_jump_from(end)) see(end, mesh_.corners[end].at);
  }
}

[[gnu::noinline]] void Polyanya::see_region(uint32_t face, const Wedge& wedge) {
  const std::optional<MeshSpot> spot =
      region_->nearest_spot(face, apex_, wedge, roots_[goal_root_].cost - root_cost_);
  if (spot && improve(goal_root_, spot->at, root_cost_ + length(spot->at - apex_), 0)) {
    goal_spot_ = *spot;
    open_root(goal_root_);
  }
}

PF_INLINE void Polyanya::see_vertex(uint32_t edge) {
  const Vertex vertex = mesh_.edges[edge].vertex;
  const MeshPoint at = mesh_.edges[edge].from;
  const bool edited = !mesh_.overlay.closed_faces.empty();
  if (edited ? !is_corner(mesh_, edge) : vertex >= mesh_.corners.size()) return;
  const auto leads_on = [&](uint32_t side) { return mesh_.edges[side].leads_to(goal_face()); };
  if (!leads_on(edge) && !leads_on(mesh_.previous(edge))) return;
  // A line that cannot turn here still rules out every longer way to this corner.
  if (improve(vertex, at, root_cost_ + length(at - apex_), edge) &&
      (edited ? has_shadow(edge) : mesh_.can_turn(edge, at - apex_, goal_face()))) {
    open_root(vertex);
  }
}

PF_INLINE void Polyanya::pass(const Cone& cone) {
  if (successors_++ != 0) open_cone(held_);
  held_ = cone;
}

PF_INLINE bool Polyanya::improve(Vertex root, MeshPoint at, double cost, uint32_t edge) {
  if (cost >= roots_[root].cost) return false;
  if (roots_[root].cost == kUnreached) reached_.push(root);
  roots_[root] = {cost, at, root_, edge};
  return true;
}

void Polyanya::open_root(Vertex root) {
  const double rest = bounds_.from(real(roots_[root].at));
  open_.push_or_lower(root, key_of(roots_[root].cost + std::max(rest - goal_radius_, 0.0)));
  ++generated_;
}

bool Polyanya::has_shadow(uint32_t edge) const {
  bool found = false;
  for (const bool to_left : {true, false}) {
    for_each_cone_in_shadow(mesh_, edge, mesh_.edges[edge].from - apex_, to_left,
                            [&](const Cone&) { found = true; });
  }
  return found;
}

inline void Polyanya::stand_at(Vertex root) {
  root_ = root;
  apex_ = roots_[root].at;
  root_cost_ = roots_[root].cost;
  successors_ = 0;
}

void Polyanya::expand_root(Vertex root) {
  stand_at(root);
  const Root own = roots_[root];
  if (!mesh_.is_link_end(root)) {
    const MeshPoint heading = own.at - roots_[own.parent].at;
    for (const bool to_left : {true, false}) look_behind(mesh_, own.edge, heading, to_left, *this);
  } else if (own.edge == kNoEdge) {
    look_around(mesh_, mesh_.spot_of(root), *this);
  } else {
    const Vertex landing = mesh_.other_end(root);
    const double cost = own.cost + mesh_.links[mesh_.link_at(root)].steps();
    if (improve(landing, mesh_.corners[landing].at, cost, kNoEdge)) open_root(landing);
  }
}

void Polyanya::follow_lone_cones() {
  while (successors_ == 1) {
    const Cone cone = held_;
    successors_ = 0;
    if (is_overtaken(cone)) return;
    look_across(mesh_, apex_, cone, *this);
  }
  if (successors_ != 0) open_cone(held_);
}

void Polyanya::open_cone(const Cone& cone) {
  if (is_overtaken(cone)) return;
  auto slot = static_cast<uint32_t>(waiting_.size());
  if (!free_slots_.empty()) {
    slot = free_slots_.pop();
  } else if (!waiting_.try_push({})) {
    out_of_nodes_ = may_run_out_;
    if (!may_run_out_) sweep(cone);
    return;
  }
  waiting_[slot] = {cone, root_, root_cost_};
  const double rest = region_ == nullptr ? estimate(cone) : estimate_to_region(cone);
  open_.push_or_lower(static_cast<Vertex>(roots_.size()) + slot, key_of(root_cost_ + rest));
  ++generated_;
}

// Follows a cone to its end with no memory. It goes down the rightmost branch, then starts again
// with what is left of the cone. Looking sooner than the queue would is safe, because a root is
// opened again whenever a shorter way to it turns up.
void Polyanya::sweep(Cone cone) {
  struct Rightmost {
    Polyanya& search;
    Cone branch;
    bool found = true;

    void see_face(uint32_t face, const Wedge& wedge) { search.see_face(face, wedge); }
    void see_vertex(uint32_t edge) { search.see_vertex(edge); }
    void pass(const Cone& next) {
      if (!found && !search.is_overtaken(next)) {
        branch = next;
        found = true;
      }
    }
    uint32_t goal_face() const { return search.goal_face(); }
  };
  do {
    Rightmost viewer{*this, cone};
    while (std::exchange(viewer.found, false))
      look_across(mesh_, apex_, Cone(viewer.branch), viewer);
    cone.wedge.right = viewer.branch.wedge.left;
  } while (cross(cone.wedge.right, cone.wedge.left) > 0);
}

// Whether the best way so far to the vertex of `edge` ends with no closed face between it and this
// edge.
[[gnu::noinline]] bool Polyanya::is_joined_to_root(uint32_t edge) const {
  const Root& root = roots_[mesh_.edges[edge].vertex];
  bool is_joined = false;
  if (root.cost != kUnreached)
    for_each_edge_around(mesh_, edge, [&](uint32_t turned) { is_joined |= turned == root.edge; });
  return is_joined;
}

PF_INLINE double Polyanya::known_cost(uint32_t edge) const {
  return mesh_.overlay.closed_faces.empty() || is_joined_to_root(edge)
             ? roots_[mesh_.edges[edge].vertex].cost
             : kUnreached;
}

// Whether known ways to the ends of the cone's edge, continued along it, are shorter to every point
// of the cone there. Each gains on the cone towards its own end, so only where they meet is tested.
PF_INLINE bool Polyanya::is_overtaken(const Cone& cone) const {
  const MeshEdge& left = mesh_.edges[cone.edge];
  const MeshEdge& right = mesh_.edges[left.next];
  const double by_left = known_cost(cone.edge) - root_cost_;
  const double by_right = known_cost(left.next) - root_cost_;
  const RealPoint from = real(left.from - apex_);
  const RealPoint to = real(right.from - apex_);
  const auto gain = [](double rival, RealPoint at) {
    return dot(at, at) - (rival + 1) * std::abs(rival + 1);
  };
  if (std::max(gain(by_left, from), gain(by_right, to)) <= 0) return false;
  const RealPoint along = to - from;
  const double width = length(along);
  const auto share_at = [&](MeshPoint ray) {
    return cross(from, real(ray)) / cross(real(ray), along);
  };
  const double share =
      std::min(std::max(0.5 + (by_right - by_left) / (2 * width), share_at(cone.wedge.left)),
               share_at(cone.wedge.right));
  return gain(std::min(by_left + share * width, by_right + (1 - share) * width),
              from + along * share) > 0;
}

// The shortest way from the apex through the cone's part of its edge to a point, walls aside.
PF_INLINE double Polyanya::estimate(const Cone& cone, MeshPoint target) const {
  const MeshEdge& edge = mesh_.edges[cone.edge];
  const MeshPoint along = mesh_.end_of(edge) - edge.from;
  RealPoint goal = real(target - apex_);
  const int64_t beyond = cross(along, target - edge.from);
  if (beyond < 0) {
    const double twice = 2 * static_cast<double>(beyond) / static_cast<double>(dot(along, along));
    goal = goal + real({along.y, -along.x}) * twice;
  }
  const bool past_right = cross(real(cone.wedge.right), goal) < 0;
  const bool past_left = cross(goal, real(cone.wedge.left)) < 0;
  if (!past_right && !past_left) return length(goal);
  const MeshPoint ray = past_right ? cone.wedge.right : cone.wedge.left;
  const RealPoint bend = real(ray) * (static_cast<double>(cross(edge.from - apex_, along)) /
                                      static_cast<double>(cross(ray, along)));
  return length(bend) + length(goal - bend);
}

PF_INLINE double Polyanya::estimate(const Cone& cone) const {
  return bounds_.least([&](MeshPoint target) { return estimate(cone, target); });
}

// Within the region's circle, all that is known is that the path must get to the cone's edge.
[[gnu::noinline]] double Polyanya::estimate_to_region(const Cone& cone) const {
  const MeshEdge& edge = mesh_.edges[cone.edge];
  return std::max(estimate(cone) - goal_radius_,
                  distance_to_segment(real(edge.from), real(mesh_.end_of(edge)), real(apex_)));
}

}  // namespace pf::rt
