#pragma once

#include "compiler/driver/exact_indexes.hpp"
#include "pf/compiler/build_options.hpp"
#include "tools/analysis/state_space.hpp"

namespace pf::compiler {

/// What one way of answering queries would cost on a map.
struct Forecast {
  /// How the size is known.
  enum class Basis { kBuilt, kSampled, kExtrapolated, kOverBudget };

  Method method;
  std::optional<Index> index;
  uint64_t bytes = 0;  ///< The index's size once decompressed.
  Basis basis = Basis::kBuilt;
  std::optional<double> work;  ///< The mean for a random query, in `work_unit`s.
  const char* work_unit = "";
  std::optional<double> cost_over_best = 1;
};

const char* basis_name(Forecast::Basis basis);

/// Gives a forecast for each index that the map can have, and then for the online searches. From
/// `options` it reads only the budget and the settings of HPA* and the trees.
std::vector<Forecast> forecast_methods(const AgentMap& map, const StateSpace& space,
                                       const BuildOptions& options, uint64_t seed);

/// What `--index auto` would give the map with this budget, by running that very choice. Empty for
/// a mesh whose areas have costs, which no exact index can serve.
std::optional<ExactChoice> rehearse_auto(const AgentMap& map, uint64_t budget_bytes);

struct Recommendation {
  std::string indexes;  ///< The value to give to `--index`.
  std::string reason;
};

Recommendation recommend(std::span<const Forecast> forecasts,
                         const std::optional<ExactChoice>& choice, uint64_t budget_bytes);

}  // namespace pf::compiler
