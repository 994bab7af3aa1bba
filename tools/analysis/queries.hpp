// Makes sets of queries that represent a whole map. The same seed gives the same queries on any
// thread count.
#pragma once

#include "compiler/base/progress.hpp"
#include "pf/compiler/scenario.hpp"
#include "tools/analysis/state_space.hpp"

namespace pf::compiler {

struct QueryOptions {
  uint64_t seed = 1;
  uint32_t bucket_count = 200;  ///< At least 2.
  uint32_t per_bucket = 10;
  uint32_t samples = 50'000;  ///< For `queries_by_effort`.
  Progress::Report progress;
};

/// A query that has a path, and the bucket that it falls in.
struct BucketedTrip {
  Trip trip;
  uint32_t bucket;
};

/// Equal bands of path length, shortest first. A band that the map cannot fill has fewer.
std::vector<BucketedTrip> queries_by_length(const StateSpace& space, const QueryOptions& options);

/// The method of the Iron Harvest benchmark: buckets spread evenly over the expansions of A*, or of
/// Polyanya on a mesh, easiest first.
std::vector<BucketedTrip> queries_by_effort(const AgentMap& map, const StateSpace& space,
                                            const QueryOptions& options);

/// Up to `count` pairs, drawn evenly from those that share an island. On a directed map some may
/// have no path.
std::vector<Trip> random_trips(const StateSpace& space, size_t count, uint64_t seed);

/// The text of a `.scen` file with the best costs, or of a `.p2p` file for a graph.
std::string scenario_text(const AgentMap& map, std::string_view map_name,
                          std::span<const BucketedTrip> trips);

}  // namespace pf::compiler
