#include "compiler/index/grid_labels/label_branches.hpp"

#include <utility>

namespace pf::compiler {

LabelBranches::Grouped LabelBranches::group(Vertex vertex) const {
  const std::vector<LabelEntry>& label = labels_.label(side_, vertex);
  Grouped grouped;
  std::vector<Branch>& branches = grouped.branches;
  std::vector<uint32_t> branch_of;
  branch_of.reserve(label.size());
  // A counting sort, in which `end` first holds the counts.
  for (const LabelEntry& entry : label) {
    const Tree& tree = labels_.trees[side_][entry.hub];
    const TreeNode& next = tree[tree[entry.node].parent];
    const auto found = std::ranges::find(branches, next.vertex, &Branch::next) - branches.begin();
    if (found == std::ssize(branches))
      branches.push_back({next.vertex, 0, 0, entry.cost - next.cost});
    ++branches[found].end;
    branch_of.push_back(static_cast<uint32_t>(found));
  }
  uint32_t total = 0;
  for (Branch& branch : branches) {
    branch.begin = total;
    total += std::exchange(branch.end, total);
  }
  grouped.entries.resize(total);
  for (size_t index = 0; index < label.size(); ++index)
    grouped.entries[branches[branch_of[index]].end++] = label[index];
  return grouped;
}

}  // namespace pf::compiler
