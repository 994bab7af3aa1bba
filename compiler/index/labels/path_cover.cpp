#include "compiler/index/labels/path_cover.hpp"

#include <tbb/parallel_for.h>

#include <queue>

namespace pf::compiler {
namespace {

constexpr uint32_t kNoNode = UINT32_MAX;
// Trees are dealt into groups, which are counted apart and worked on in parallel.
constexpr size_t kGroups = 16;

// For each node, how many nodes lie in its subtree, itself included.
std::vector<uint32_t> subtree_sizes(const Tree& tree) {
  std::vector<uint32_t> sizes(tree.size(), 1);
  for (size_t node = tree.size(); node-- > 1;) sizes[tree[node].parent] += sizes[node];
  return sizes;
}

// Some of the trees, each in preorder so that a subtree is a range.
class Forest {
 public:
  void plant(const std::vector<Tree>& trees, size_t group, uint32_t vertex_count) {
    paths_.assign(vertex_count, 0);
    latest_.assign(vertex_count, kNoNode);
    size_t total = 0;
    for (size_t tree = group; tree < trees.size(); tree += kGroups) total += trees[tree].size();
    nodes_.reserve(total);
    for (size_t tree = group; tree < trees.size(); tree += kGroups) add(trees[tree]);
  }

  uint32_t paths_through(Vertex vertex) const { return paths_[vertex]; }

  void cover(Vertex vertex) {
    for (uint32_t top = latest_[vertex]; top != kNoNode; top = nodes_[top].earlier) {
      const uint32_t covered = nodes_[top].paths;
      if (covered == 0) continue;
      for (uint32_t above = nodes_[top].parent; above != kNoNode; above = nodes_[above].parent) {
        forget(nodes_[above], covered);
      }
      for (uint32_t below = top; below < nodes_[top].end;) {
        Node& node = nodes_[below];
        below = node.paths == 0 ? node.end : below + 1;
        forget(node, node.paths);
      }
    }
  }

 private:
  struct Node {
    Vertex vertex;
    uint32_t parent;
    uint32_t end;      // One past the last node of its subtree.
    uint32_t paths;    // How many uncovered paths pass through it.
    uint32_t earlier;  // This vertex's node in an earlier tree, or kNoNode.
  };

  void forget(Node& node, uint32_t paths) {
    paths_[node.vertex] -= paths;
    node.paths -= paths;
  }

  void add(const Tree& tree) {
    const std::vector<uint32_t> sizes = subtree_sizes(tree);
    std::vector<uint32_t> places(tree.size());
    std::vector<uint32_t> next_child(tree.size());
    const auto first = static_cast<uint32_t>(nodes_.size());
    nodes_.resize(first + tree.size());
    for (size_t index = 0; index < tree.size(); ++index) {
      const auto [vertex, parent, cost] = tree[index];
      const uint32_t place = index == 0 ? first : next_child[parent];
      next_child[parent] += sizes[index];
      next_child[index] = place + 1;
      places[index] = place;
      nodes_[place] = {vertex, index == 0 ? kNoNode : places[parent], place + sizes[index],
                       sizes[index], latest_[vertex]};
      latest_[vertex] = place;
      paths_[vertex] += sizes[index];
    }
  }

  std::vector<Node> nodes_;
  std::vector<uint32_t> paths_;   // For each vertex, the uncovered paths through it.
  std::vector<uint32_t> latest_;  // For each vertex, its node in the last tree that has it.
};

// A vertex near a sampled root lies on most of that tree's paths, however unimportant it is. So the
// two groups in which a vertex does best count for little.
uint64_t score(const std::array<Forest, kGroups>& forests, Vertex vertex) {
  uint64_t sum = 0;
  uint32_t best = 0;
  uint32_t second = 0;
  for (const Forest& forest : forests) {
    const uint32_t paths = forest.paths_through(vertex);
    sum += paths;
    second = std::max(second, std::min(best, paths));
    best = std::max(best, paths);
  }
  return kGroups * (sum - best - second) + sum;
}

}  // namespace

std::vector<Vertex> cover_paths(const std::vector<Tree>& trees, uint32_t vertex_count,
                                size_t count) {
  std::array<Forest, kGroups> forests;
  tbb::parallel_for(size_t{0}, kGroups,
                    [&](size_t group) { forests[group].plant(trees, group, vertex_count); });
  using Candidate = std::pair<uint64_t, Vertex>;
  std::vector<Candidate> scores(vertex_count);
  tbb::parallel_for(Vertex{0}, vertex_count,
                    [&](Vertex vertex) { scores[vertex] = {score(forests, vertex), vertex}; });

  // Scores only fall, so they are updated lazily: if the top of the queue still has its old score,
  // it is the greatest.
  std::priority_queue<Candidate> queue({}, std::move(scores));
  std::vector<Vertex> picked;
  while (picked.size() < count && !queue.empty() && queue.top().first > 0) {
    const auto [old_score, vertex] = queue.top();
    queue.pop();
    if (const uint64_t now = score(forests, vertex); now < old_score) {
      queue.emplace(now, vertex);
      continue;
    }
    picked.push_back(vertex);
    for (Forest& forest : forests) forest.cover(vertex);
  }
  return picked;
}

}  // namespace pf::compiler
