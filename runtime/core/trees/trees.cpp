#include "runtime/core/trees/trees.hpp"

#include "runtime/base/vectors.hpp"
#include "runtime/core/trees/tree_path.hpp"

namespace pf::rt {
namespace {

struct GraphPoints {
  static Vertex vertex_of(Vertex vertex) { return vertex; }
  static Vertex above(Vertex, uint32_t way_up) { return way_up; }
  static bool is_needless(Vertex, Vertex, Vertex) { return false; }
};

// A route along one tree. Its meeting may yet rise towards the root, which would add to its cost.
struct Candidate {
  Cost depths;
  Cost meeting;
  uint32_t first_chain, last_chain;  ///< Those that decide the meeting; none if first is greater.

  Cost cost() const { return depths - 2 * meeting; }
};

Candidate candidate_for(const Trees& trees, size_t from, size_t to) {
  const uint32_t earlier = std::min(trees.chain.id(from), trees.chain.id(to));
  const uint32_t later = trees.chain.id(from) + trees.chain.id(to) - earlier;
  const Cost meeting = std::min(
      {trees.depth[from], trees.depth[to], trees.hang_depth.least_between(earlier + 1, later)});
  return {trees.depth[from] + trees.depth[to], meeting, earlier + 1, later};
}

}  // namespace

// The chains' own rows are seldom in the cache. So every tree first gets a lower bound without
// them, and only trees that could still win are made exact.
TreeRoute Trees::route(Vertex start, Vertex goal) const {
  for (const Vertex end : {start, goal}) {
    prefetch(depth.bytes + row(end, 0) * depth.stride);
    prefetch(depth.bytes + row(end, tree_count) * depth.stride);
  }
  std::array<Candidate, kMaxTrees> candidates;
  uint32_t likeliest = 0;
  Cost lowest = kNoCost;
  for (uint32_t tree = 0; tree < tree_count; ++tree) {
    candidates[tree] = candidate_for(*this, row(start, tree), row(goal, tree));
    likeliest = candidates[tree].cost() < lowest ? tree : likeliest;
    lowest = std::min(lowest, candidates[tree].cost());
  }

  TreeRoute best;
  const auto settle = [&](uint32_t tree) {
    Candidate& one = candidates[tree];
    if (one.first_chain <= one.last_chain) {
      one.meeting =
          std::min(one.meeting, hang_depth.least_at_ends(one.first_chain, one.last_chain));
    }
    if (one.cost() < best.cost) best = {one.cost(), tree, one.meeting};
  };
  settle(likeliest);
  if (best.meeting_depth == 0) return {};
  for (uint32_t tree = 0; tree < tree_count; ++tree) {
    if (candidates[tree].cost() < best.cost) settle(tree);
  }
  return best;
}

size_t Trees::path(const TreeRoute& route, Vertex start, Vertex goal,
                   std::span<Vertex> vertices) const {
  return write_tree_path(*this, route, GraphPoints{}, start, goal, vertices);
}

}  // namespace pf::rt
