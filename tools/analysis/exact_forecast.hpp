#pragma once

#include "tools/analysis/agent_map.hpp"

namespace pf::compiler {

/// What the two exact indexes, labels and ch, would cost.
struct ExactCosts {
  double vertices = 0;
  /// The entries in all the vertices' labels, which building time follows.
  double hub_entries = 0;
  double label_bytes = 0;
  double label_work = 0;  ///< The entries that a query reads at its two ends.
  double ch_bytes = 0;
  double ch_work = 0;  ///< The nodes that a ch query expands.
  bool ch_is_of_labels = false;
};

struct ExactForecast {
  ExactCosts costs;
  bool extrapolated = false;
  /// Set if a mesh's labels passed the budget. Their size is then only a lower bound.
  bool labels_given_up = false;
};

/// Runs the estimator of `--index auto` on ever larger pieces of the map, up to the whole. If the
/// next piece would take too long, it extrapolates from the growth between the last two.
ExactForecast forecast_exact_indexes(const AgentMap& map, uint64_t budget_bytes, uint64_t seed);

}  // namespace pf::compiler
