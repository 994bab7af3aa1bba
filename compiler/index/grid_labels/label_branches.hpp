// Groups each vertex's label by the first arc of the way to each hub. If no best path from a region
// takes that arc, the whole group can be passed over.
#pragma once

#include <mutex>

#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

/// Groups a label when it is first asked for, since an estimate reads few. Threads may share it.
class LabelBranches {
 public:
  /// The entries of one label whose ways start alike. The vertex's entry for itself is a branch
  /// of no length.
  struct Branch {
    Vertex next;
    uint32_t begin, end;  ///< In `Grouped::entries`.
    Cost length;
  };
  struct Grouped {
    std::vector<Branch> branches;
    std::vector<LabelEntry> entries;
  };

  /// `labels` must outlive this.
  LabelBranches(const HubLabels& labels, Side side)
      : labels_(labels), side_(side), made_(labels.hubs.size()), grouped_(labels.hubs.size()) {}

  const Grouped& of(Vertex vertex) {
    std::call_once(made_[vertex], [&] { grouped_[vertex] = group(vertex); });
    return grouped_[vertex];
  }

 private:
  Grouped group(Vertex vertex) const;

  const HubLabels& labels_;
  Side side_;
  std::vector<std::once_flag> made_;
  std::vector<Grouped> grouped_;
};

}  // namespace pf::compiler
