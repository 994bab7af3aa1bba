#pragma once

#include "tools/analysis/agent_map.hpp"

namespace pf::compiler {

/// What labels and the hierarchy would cost.
struct ExactCosts {
  double vertices = 0;
  double hub_entries = 0;  ///< In the vertices' labels. Building time follows it.
  double label_bytes = 0;
  double label_work = 0;  ///< Entries at both ends of a query.
  double hierarchy_bytes = 0;
  double hierarchy_work = 0;  ///< Nodes expanded.
  bool hierarchy_is_of_labels = false;
};

struct ExactForecast {
  ExactCosts costs;
  bool extrapolated = false;
  bool labels_given_up = false;  ///< A mesh's, on passing the budget. Its costs then say no more.
};

/// Runs the estimator of `--index auto` on ever larger pieces of the map, up to the whole. If the
/// next piece would take too long, it carries on the growth between the last two.
ExactForecast forecast_exact_indexes(const AgentMap& map, uint64_t budget_bytes, uint64_t seed);

}  // namespace pf::compiler
