#pragma once

#include "pf/compiler/scenario.hpp"
#include "tools/analysis/agent_map.hpp"

namespace pf::compiler {

/// A query object that takes points as scenarios hold them, whatever the kind of map.
class Solver {
 public:
  /// Uses the agent that `map` names. Throws if the map lacks the method.
  Solver(const AgentMap& map, pf_query_options options);

  /// Starts a search for `advance`.
  Status begin(const Trip& trip);
  Status advance(uint64_t work_budget = UINT64_MAX) { return query_.advance(work_budget); }
  Status solve(const Trip& trip) {
    begin(trip);
    return advance();
  }

  struct Route {
    double cost = 0;
    std::vector<pf_position> points;
  };
  /// Valid once the search has given PF_OK.
  Route route();
  pf_query_report report() const { return query_.report(); }

 private:
  template <class Point>
  Route finish();

  pf_map_kind kind_;
  Query query_;
};

}  // namespace pf::compiler
