#include "runtime/mesh/hpa/sample_search.hpp"

#include "runtime/mesh/goals/range_region.hpp"
#include "runtime/mesh/world/mesh_copy.hpp"

namespace pf::rt {
namespace {

// A short trip gets this many more samples to each side of it, on the edges nearby.
constexpr int kFineSamples = 6;

}  // namespace

// The spare samples depend only on the base, so that no path depends on how a world has grown.
bool SampleSearch::reserve(const pf_allocator& allocator, const MeshView& base, MeshRoom room) {
  const size_t edges = edge_room(base, room);
  const size_t spare = 2 * base.edges.size() + 16384;
  const size_t nodes = 1 + 2 * size_t{room.links} + edges / 2 + spare;
  if (edges <= rows_.size() && nodes <= nodes_.capacity()) return true;
  SampleSearch larger;
  larger.most_spare_samples_ = spare;
  if (!larger.nodes_.allocate(allocator, nodes) || !larger.open_.allocate(allocator, nodes) ||
      !larger.rows_.allocate(allocator, edges, {}) ||
      !larger.sampled_.allocate(allocator, edges / 2)) {
    return false;
  }
  *this = std::move(larger);
  return true;
}

void SampleSearch::begin(const PricedMesh& ground, FacePoint start, FacePoint goal) {
  region_ = nullptr;
  goal_radius_ = 0;
  end_ = {rounded(goal.at), goal.face};
  set_off(ground, start, goal);
}

void SampleSearch::begin(const PricedMesh& ground, FacePoint start, const RangeRegion& region) {
  region_ = &region;
  goal_radius_ = ground.costs->least * region.hub_radius();
  set_off(ground, start, {real(region.hub()), kNoFace});
}

void SampleSearch::set_off(const PricedMesh& ground, FacePoint start, FacePoint goal) {
  while (!sampled_.empty()) rows_[sampled_.pop()] = {};
  nodes_.clear();
  open_.clear();
  ground_ = ground;
  start_ = start;
  goal_ = goal;
  const double trip =
      std::max(length(goal.at - start.at) - goal_radius_ / ground.costs->least, 0.0);
  // A long trip can bear the errors of sparser samples.
  ground_.spacing *= std::clamp(trip / (32 * ground.spacing), 1.0, 2.0);
  spare_samples_ = most_spare_samples_;
  expanded_ = generated_ = 0;
  const MeshView& mesh = *ground.mesh;
  add_node(goal.at);
  for (Vertex end = mesh.first_link_end(); end < mesh.corners.size(); ++end)
    add_node(real(mesh.corners[end].at));
  first_sample_ = nodes_.size();

  bounds_.aim(mesh, {rounded(goal.at), goal.face}, kForward, ground.costs->least);
  fine_spacing_ = trip / 6;
  middle_ = trip > 0 ? start.at + unit(goal.at - start.at) * (trip / 2) : start.at;
  cross_face(start.face, kStart, start.at, 0, kNoEdge);
}

void SampleSearch::add_fine_samples(const EdgeSamples& samples) {
  const double span = length(samples.along);
  if (fine_spacing_ == 0 || 2 * fine_spacing_ * samples.count > span ||
      distance_to_segment(samples.from, samples.from + samples.along, middle_) >
          16 * fine_spacing_) {
    return;
  }
  const double nearest = dot(middle_ - samples.from, samples.along) / span;
  for (int step = -kFineSamples; step <= kFineSamples; ++step) {
    const double at = nearest + step * fine_spacing_;
    if (at > 0 && at < span) add_node(samples.from + samples.along * (at / span));
  }
}

// From dear ground the best way out is nearly the shortest, and even a near sample would overprice
// it.
void SampleSearch::add_feet(const EdgeSamples& samples) {
  for (const RealPoint end : {start_.at, goal_.at}) {
    const RealPoint foot = nearest_on_segment(samples.from, samples.from + samples.along, end);
    if (dot(foot - end, foot - end) < 16 * ground_.spacing * ground_.spacing) add_node(foot);
  }
}

SampleSearch::Row SampleSearch::samples_of(uint32_t edge) {
  const uint32_t lesser = std::min(edge, ground_.mesh->edges[edge].twin);
  Row& row = rows_[lesser];
  if (row.first != kNone) return row;
  sampled_.push(lesser);
  row.first = static_cast<uint32_t>(nodes_.size());
  EdgeSamples samples(*ground_.mesh, edge, ground_.spacing);
  const bool has_spares = spare_samples_ >= EdgeSamples::kMost + 2 * kFineSamples + 2;
  if (!has_spares) samples.count = 1;
  for (uint32_t index = 0; index < samples.count; ++index) add_node(samples[index]);
  if (has_spares) {
    add_fine_samples(samples);
    add_feet(samples);
  }
  row.count = static_cast<uint32_t>(nodes_.size()) - row.first;
  spare_samples_ -= row.count - 1;
  return row;
}

inline void SampleSearch::relax(uint32_t node, double cost, uint32_t parent, uint32_t edge) {
  Node& own = nodes_[node];
  // Gains of less than a step are rounding, and would open a node again for nothing.
  if (cost + 1 >= own.cost) return;
  if (own.rest < 0)
    own.rest = node != kGoal ? std::max(bounds_.from(own.at) - goal_radius_, 0.0) : 0;
  own = {own.at, cost, own.rest, parent, edge};
  ++generated_;
  open_.push_or_lower(node, static_cast<Cost>(static_cast<int64_t>(cost + own.rest)));
}

void SampleSearch::see_region(uint32_t face, uint32_t from, RealPoint at, double cost) {
  const double weight = ground_.weight_of(face);
  const std::optional<MeshSpot> spot =
      region_->nearest_spot(face, rounded(at), kAllRound, (nodes_[kGoal].cost - cost) / weight);
  if (!spot) return;
  const double known = nodes_[kGoal].cost;
  relax(kGoal, cost + weight * length(real(spot->at) - at), from, kNoEdge);
  if (nodes_[kGoal].cost < known) end_ = *spot;
}

void SampleSearch::cross_face(uint32_t face, uint32_t from, RealPoint at, double cost,
                              uint32_t skipped) {
  const MeshView& mesh = *ground_.mesh;
  const double weight = ground_.weight_of(face);
  const auto walk_to = [&](uint32_t node, uint32_t edge) {
    relax(node, cost + weight * length(nodes_[node].at - at), from, edge);
  };
  if (face == goal_.face) walk_to(kGoal, kNoEdge);
  if (region_ != nullptr) see_region(face, from, at, cost);
  for (const Vertex end : mesh.link_ends_in(face)) walk_to(node_of(end), kNoEdge);
  for (uint32_t edge = mesh.faces[face].first_edge; edge < mesh.faces[face + 1].first_edge;
       ++edge) {
    if (edge == skipped || mesh.across(edge) == kNoEdge) continue;
    const Row row = samples_of(edge);
    for (uint32_t node = row.first; node < row.first + row.count; ++node) walk_to(node, edge);
  }
}

void SampleSearch::expand(uint32_t node) {
  const MeshView& mesh = *ground_.mesh;
  const Node own = nodes_[node];
  if (node >= first_sample_) {
    const MeshEdge& edge = mesh.edges[own.edge];
    const bool is_cheaper = ground_.weight_of(edge.beyond) < ground_.weight_of(edge.face);
    return cross_face(edge.beyond, node, own.at, own.cost, is_cheaper ? kNoEdge : edge.twin);
  }
  const Vertex end = mesh.first_link_end() + node - 1;
  if (own.edge == kJumped)
    return cross_face(mesh.spot_of(end).face, node, own.at, own.cost, kNoEdge);
  const Vertex other = mesh.other_end(end);
  if (mesh.can_jump_from(end)) {
    const double cost = own.cost + mesh.links[mesh.link_at(end)].steps();
    relax(node_of(other), cost, node, kJumped);
  }
}

pf_status SampleSearch::advance(uint64_t expansions) {
  for (; !open_.empty(); --expansions, ++expanded_) {
    if (open_.top().node == kGoal) return PF_OK;
    if (expansions == 0) return PF_IN_PROGRESS;
    expand(open_.pop().node);
  }
  return PF_NO_PATH;
}

void SampleSearch::add_portals(Corridor& corridor) {
  // Turning the parents round makes them lead forwards.
  uint32_t ahead = kGoal;
  for (uint32_t node = nodes_[kGoal].parent; node != kStart;)
    node = std::exchange(nodes_[node].parent, std::exchange(ahead, node));
  const MeshView& mesh = *ground_.mesh;
  for (uint32_t node = ahead; node != kGoal; node = nodes_[node].parent) {
    const Node& own = nodes_[node];
    if (own.edge == kJumped) {
      corridor.add({mesh.other_end(mesh.first_link_end() + node - 1), {}, true});
    } else if (own.edge != kNoEdge) {
      corridor.add({own.edge, rounded(own.at)});
    }
  }
}

}  // namespace pf::rt
