#pragma once

#include "tools/pfc/shared/artifact.hpp"

namespace pf::cli {

/// Times are means in microseconds, through the public API on one thread: the median of several
/// passes over the rows, after one that warms up.
struct Measurement {
  Method method = PF_AUTO;
  size_t rows = 0;
  size_t refused = 0;  ///< Rows where edits had invalidated the method.
  double distance_us = 0;
  double path_us = 0;
  std::optional<double> steps_us;
  /// For a batch of fresh random pairs, with cold caches. It lists every cell where it can.
  std::optional<double> frame_us;
  std::optional<double> edit_us;  ///< The time of one commit.
  double p99_us = 0;              ///< The 99th percentile of single path queries.
  double expanded = 0;
  double generated = 0;
  double mean_cost_over_best = 1;
  double worst_cost_over_best = 1;
  size_t query_bytes = 0;  ///< What the query object allocates.
};

inline constexpr size_t kFrameCount = 21;
inline constexpr size_t kFramePairs = 100;

/// `seconds`, if given, roughly bounds the time taken, by using only the first rows, and fewer
/// pairs in a frame. Frames are timed only if there are `frame_trips` to fill them from.
Measurement measure(const Map& map, const compiler::Scenario& scenario, pf_query_options options,
                    std::optional<double> seconds, std::span<const compiler::Trip> frame_trips);

/// Shuffles the rows, unless edits fix their order.
void shuffle_rows(compiler::Scenario& scenario);

}  // namespace pf::cli
