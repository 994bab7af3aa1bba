// Picks queries that are spread evenly over how hard they are to answer. A query's effort is the
// number of nodes that a search expands for it. Sampled queries are sorted by effort and cut into
// small buckets, and then a few buckets are kept from all over the range. This follows Harabor,
// Hechenberger and Jahn, "Benchmarks for Pathfinding Search: Iron Harvest" (2022).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pf::compiler {

/// Consecutive samples in the order of effort.
struct Bucket {
  size_t begin, end;

  size_t size() const { return end - begin; }
};

/// Cuts `efforts`, which are sorted, into runs of like effort. Each holds from `per_bucket` up to
/// twice that, unless there are fewer in all.
std::vector<Bucket> split_by_effort(std::span<const uint64_t> efforts, size_t per_bucket);

/// Keeps `count` of the buckets, which must be at least 2. They are the first, the last, and the
/// hardest of each cluster of buckets between those. The clusters are chosen so that the narrowest
/// range of effort in any of them is as wide as it can be.
std::vector<Bucket> spread_by_effort(std::span<const uint64_t> efforts,
                                     std::span<const Bucket> buckets, size_t count);

}  // namespace pf::compiler
