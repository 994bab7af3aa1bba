#include "runtime/mesh/link_router.hpp"

namespace pf::rt {

// The link's cost, and a bound on what follows it.
Cost LinkRouter::rest_from(Vertex take_off) const {
  return mesh_->links[mesh_->link_at(take_off)].cost +
         to_goal_.cost_from(mesh_->corners[mesh_->other_end(take_off)].at);
}

bool LinkRouter::price(Leg& leg) {
  const bool is_last = leg.take_off == kNoVertex;
  leg.first_stop = static_cast<uint32_t>(stops_.size());
  const Cost walk = index_.price(index_.owner, end_of(leg.before),
                                 is_last ? goal_ : spot_of(leg.take_off), stops_);
  leg.stop_end = static_cast<uint32_t>(stops_.size());
  leg.state = is_last ? kDone : kPriced;
  if (walk == kNoCost) {
    leg.key = kNoCost;
  } else {
    leg.key = leg.cost + walk + (is_last ? 0 : rest_from(leg.take_off));
    leg.cost += walk + (is_last ? 0 : mesh_->links[mesh_->link_at(leg.take_off)].cost);
  }
  return ++priced_count_ <= kMostPriced && !stops_.full();
}

bool LinkRouter::is_on_way(uint32_t link, uint32_t leg) const {
  while (leg != kNone && mesh_->link_at(legs_[leg].take_off) != link) leg = legs_[leg].before;
  return leg != kNone;
}

// Adds only those that might beat the best path so far.
bool LinkRouter::add_legs_after(uint32_t leg, Cost cost) {
  LinkBounds from_here;
  from_here.aim(mesh_->built(), end_of(leg), kBackward);
  const auto add = [&](Vertex take_off, MeshPoint to, Cost rest) {
    const Cost key = cost + from_here.cost_from(to) + rest;
    return key >= legs_[best_].key || legs_.try_push({key, cost, leg, take_off});
  };
  if (leg != kNone && !add(kNoVertex, goal_.at, 0)) return false;
  for (const uint32_t link : new_links_) {
    for (const Vertex end :
         {mesh_->first_link_end() + 2 * link, mesh_->first_link_end() + 2 * link + 1}) {
      if (!is_on_way(link, leg) && mesh_->can_jump_from(end) &&
          !add(end, mesh_->corners[end].at, rest_from(end)))
        return false;
    }
  }
  return true;
}

Cost LinkRouter::route(const MeshView& mesh, std::span<const uint32_t> new_links, MeshSpot start,
                       MeshSpot goal, Index index) {
  mesh_ = &mesh;
  new_links_ = new_links;
  start_ = start;
  goal_ = goal;
  index_ = index;
  // A face of the base may be in pieces now, and have no component.
  to_goal_.aim(mesh, {goal.at, kNoFace});
  legs_.clear();
  stops_.clear();
  priced_count_ = best_ = 0;
  legs_.push({0, 0, kNone, kNoVertex});
  if (!price(legs_[0]) || !add_legs_after(kNone, 0)) return kNoCost;
  for (;;) {
    uint32_t next = best_;
    for (uint32_t leg = 0; leg < legs_.size(); ++leg) {
      if (legs_[leg].state != kDone && legs_[leg].key < legs_[next].key) next = leg;
    }
    if (next == best_) return legs_[best_].key;
    Leg& leg = legs_[next];
    if (leg.state == kGuessed) {
      if (!price(leg)) return kNoCost;
      if (leg.take_off == kNoVertex && leg.key < legs_[best_].key) best_ = next;
      continue;
    }
    // No other way over this link in the queue can be cheaper, since their keys hold the same rest.
    for (Leg& rival : legs_) {
      if (rival.take_off == leg.take_off) rival.state = kDone;
    }
    if (!add_legs_after(next, leg.cost)) return kNoCost;
  }
}

void LinkRouter::add_stops(uint32_t leg, List<MeshStop>& stops) const {
  const Leg& own = legs_[leg];
  if (own.before != kNone) add_stops(own.before, stops);
  for (uint32_t stop = own.first_stop; stop < own.stop_end; ++stop) stops.push(stops_[stop]);
  if (own.take_off == kNoVertex) return;
  for (const Vertex end : {own.take_off, mesh_->other_end(own.take_off)})
    stops.push({mesh_->corners[end].at, end, end != own.take_off});
}

void LinkRouter::read_stops(List<MeshStop>& stops) const {
  stops.clear();
  add_stops(best_, stops);
}

}  // namespace pf::rt
