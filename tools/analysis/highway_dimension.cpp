#include "tools/analysis/highway_dimension.hpp"

#include <tbb/parallel_for.h>

#include <numeric>
#include <queue>

namespace pf::compiler {
namespace {

constexpr size_t kPathsFromRoot = 100;
// A limit on memory, which only the paths of a large maze reach.
constexpr size_t kMostPathStates = 12'000'000;
// The smallest scale, as a share of the cheapest arc. The algorithm as printed has zero, and this
// value is from the thesis's section 5.6.1.
constexpr double kSmallestScale = 0.9;

using Paths = std::vector<const std::vector<Vertex>*>;

// A greedy hitting set: it repeatedly takes the state that lies on the most paths not yet hit.
std::vector<Vertex> hitting_set(const Paths& paths, size_t bound) {
  std::vector<uint32_t> unhit(bound);
  for (const std::vector<Vertex>* path : paths) {
    for (const Vertex state : *path) ++unhit[state];
  }
  Lists<uint32_t> through{std::vector<uint32_t>(bound + 1)};
  std::inclusive_scan(unhit.begin(), unhit.end(), through.first.begin());
  through.first[bound] = through.first[bound - 1];
  through.items.resize(through.first[bound]);
  for (uint32_t path = 0; path < paths.size(); ++path) {
    for (const Vertex state : *paths[path]) through.items[--through.first[state]] = path;
  }

  std::priority_queue<std::pair<uint32_t, Vertex>> queue;
  for (Vertex state = 0; state < bound; ++state) {
    if (unhit[state] > 0) queue.emplace(unhit[state], state);
  }
  std::vector<Vertex> hubs;
  std::vector<bool> hit(paths.size());
  for (size_t left = paths.size(); left > 0;) {
    const auto [count, state] = queue.top();
    queue.pop();
    if (count != unhit[state]) {
      if (unhit[state] > 0) queue.emplace(unhit[state], state);
      continue;
    }
    hubs.push_back(state);
    left -= count;
    for (const uint32_t path : through[state]) {
      if (hit[path]) continue;
      hit[path] = true;
      for (const Vertex other : *paths[path]) --unhit[other];
    }
  }
  return hubs;
}

}  // namespace

HighwayEstimate::HighwayEstimate(const StateSpace& space, Cost least_arc, size_t root_count)
    : space_(space),
      smallest_scale_(kSmallestScale * static_cast<double>(least_arc)),
      roots_(root_count) {}

Cost HighwayEstimate::dearest_arc(Vertex state) const {
  std::vector<Arc> arcs;
  space_.list_arcs(state, arcs);
  return arcs.empty() ? 0 : std::ranges::max(arcs, {}, &Arc::cost).cost;
}

// A path counts as near the root if it does so with one more arc at each end, so the ball takes in
// one more arc.
std::vector<Vertex> HighwayEstimate::smallest_ball(const PathTree& tree) const {
  const auto radius = static_cast<Cost>(2 * smallest_scale_);
  std::vector<Vertex> ball;
  std::vector<Arc> arcs;
  for (const Vertex state : tree.reached) {
    if (tree.cost[state] > radius) continue;
    ball.push_back(state);
    space_.list_arcs(state, arcs);
    for (const Arc& arc : arcs) ball.push_back(arc.head);
  }
  std::ranges::sort(ball);
  return ball;
}

void HighwayEstimate::add_tree(size_t root, const PathTree& tree, Random& random) {
  Root& own = roots_[root];
  own.farthest = tree.cost[tree.farthest()];
  own.near = smallest_ball(tree);
  own.reached.resize(space_.bound());
  for (const Vertex state : tree.reached) own.reached[state] = true;

  size_t held = 0;
  for (const Vertex end : sample_of(tree.reached, kPathsFromRoot, random)) {
    std::vector<Vertex> states{end};
    while (tree.cost[states.back()] != 0) states.push_back(tree.parent[states.back()]);
    const Cost witness = tree.cost[end] + dearest_arc(end) + dearest_arc(states.back());
    held += states.size();
    own.paths.push_back({std::move(states), witness});
    if (held > kMostPathStates / roots_.size()) break;
  }
}

std::vector<Vertex> HighwayEstimate::hubs_at(double scale) const {
  Paths significant;
  for (const Root& root : roots_) {
    for (const Path& path : root.paths) {
      if (static_cast<double>(path.witness) > scale) significant.push_back(&path.states);
    }
  }
  return hitting_set(significant, space_.bound());
}

uint32_t HighwayEstimate::finish() const {
  Cost farthest = 0;
  for (const Root& root : roots_) farthest = std::max(farthest, root.farthest);
  const auto largest = static_cast<double>(farthest);
  const std::array scales{smallest_scale_, (smallest_scale_ + largest) / 2, largest};
  std::array<uint32_t, scales.size()> most{};
  tbb::parallel_for(size_t{0}, scales.size(), [&](size_t scale) {
    const std::vector<Vertex> hubs = hubs_at(scales[scale]);
    for (const Root& root : roots_) {
      // A ball's radius is twice its scale, so the two larger ones hold all that the root reaches.
      const auto in_ball = std::ranges::count_if(hubs, [&](Vertex hub) {
        return scale == 0 ? std::ranges::binary_search(root.near, hub) : root.reached[hub];
      });
      most[scale] = std::max(most[scale], static_cast<uint32_t>(in_ball));
    }
  });
  return std::ranges::max(most);
}

}  // namespace pf::compiler
