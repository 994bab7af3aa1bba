#pragma once

#include "tools/pfc/bench/comparison.hpp"
#include "tools/pfc/shared/console.hpp"
#include "tools/pfc/shared/subject.hpp"

namespace pf::cli {

/// The rows of `file` in the order to time them. Without a file it makes some of every length.
compiler::Scenario rows_to_time(const Subject& subject, const std::optional<std::string>& file,
                                uint32_t seed);

struct RunPlan {
  std::vector<std::string> methods;  ///< Empty for all.
  std::optional<double> seconds;     ///< For each.
  /// Whether a method that the map lacks is an error, and not just left out.
  bool strict = false;
  std::function<void(const Measurement&)> report;
};

/// Builds a source's indexes one at a time, so that each has its own build time.
std::vector<Run> run_methods(Subject& subject, const compiler::Scenario& scenario,
                             const RunPlan& plan, Console& console);

}  // namespace pf::cli
