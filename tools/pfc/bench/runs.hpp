#pragma once

#include "tools/pfc/bench/comparison.hpp"
#include "tools/pfc/shared/console.hpp"
#include "tools/pfc/shared/subject.hpp"

namespace pf::cli {

/// The rows of `file` in the order to time them. Without a file it makes some of every length.
compiler::Scenario rows_to_time(const Subject& subject, const std::optional<std::string>& file,
                                uint32_t seed);

struct RunPlan {
  std::vector<std::string> methods;         ///< The methods to time, or empty for all.
  std::optional<double> seconds;            ///< About how long to spend on each.
  std::vector<compiler::Trip> frame_trips;  ///< For `frame_us`, or empty to leave that out.
  /// Set when one artifact is timed alone, to print each result as it comes. A named method that
  /// the artifact lacks is then an error, where a comparison just leaves it out.
  std::function<void(const Measurement&)> report;
};

/// Builds a source's indexes one at a time, so that each has its own build time.
std::vector<Run> run_methods(Subject& subject, const compiler::Scenario& scenario,
                             const RunPlan& plan, Console& console);

}  // namespace pf::cli
