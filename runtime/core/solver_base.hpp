#pragma once

#include "runtime/core/solver.hpp"

namespace pf::rt {

/// What most solvers keep: their context, the ends of the search, and the cost that they found.
template <class Context>
class SolverBase {
 public:
  using Place = typename Context::Place;

  void begin(const Task<Place>& task) { ends_ = {task.start, task.goal}; }
  Cost cost() const { return cost_; }
  /// Solvers that expand nodes hide this.
  Effort effort() const { return {}; }

 protected:
  /// Ends a search that takes one slice.
  pf_status found(Cost cost) {
    cost_ = cost;
    return cost == kNoCost ? PF_NO_PATH : PF_OK;
  }
  const pf_allocator& allocator() const { return context_->options().allocator; }

  Context* context_ = nullptr;
  std::array<Place, 2> ends_{};  ///< By side.
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
