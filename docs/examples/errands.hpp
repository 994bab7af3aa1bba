// Goals that are areas, and cost layers. docs/goals.md explains each.
#pragma once

#include <pf/pf.hpp>
#include <span>
#include <vector>

namespace errands {

inline pf::Status go_to_work(pf::Query& query, pf::Cell unit, pf_rectangle workshop,
                             std::span<pf::Cell> points, pf::Path& path) {
  return query.path_to(unit, pf::beside(workshop), points, path);
}

inline pf::Status get_a_shot(pf::Query& query, pf::Cell archer, pf::Cell prey,
                             std::span<pf::Cell> points, pf::Path& path) {
  return query.path_to(archer, pf::within(6, prey, PF_GOAL_IN_SIGHT), points, path);
}

inline pf::Status claim_tree(pf::Query& query, pf::TargetSet& trees, pf::Cell unit,
                             std::span<pf::Cell> points, pf::Path& path, pf::Cell& tree) {
  pf::Status status = query.path_to(unit, pf::any_of(trees), points, path);
  if (status == PF_OK) status = query.reached_target(tree);
  if (status == PF_OK) status = trees.remove(tree);  // So that no other unit takes it.
  return status;
}

/// `danger` has an item for each cell, and must outlive its use by the query.
inline pf::Status avoid_fire(pf::Query& query, std::vector<uint16_t>& danger, size_t fire,
                             size_t smoke) {
  danger[fire] = PF_LAYER_CLOSED;
  danger[smoke] = 4 * PF_TERRAIN_PLAIN;
  return query.set_layer({.extra = danger.data()});
}

}  // namespace errands
