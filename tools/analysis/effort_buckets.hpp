// Harabor, Hechenberger and Jahn, "Benchmarks for Pathfinding Search: Iron Harvest" (2022).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pf::compiler {

/// A run of samples.
struct Bucket {
  size_t begin, end;

  size_t size() const { return end - begin; }
};

/// Cuts `efforts`, which are sorted, into runs of like effort. Each holds from `per_bucket` up to
/// twice that, unless there are fewer in all.
std::vector<Bucket> split_by_effort(std::span<const uint64_t> efforts, size_t per_bucket);

/// Keeps `count` of the buckets, at least 2: the first, the last, and the dearest of each cluster
/// between. The clusters make the least range of effort in any of them as wide as it can be.
std::vector<Bucket> spread_by_effort(std::span<const uint64_t> efforts,
                                     std::span<const Bucket> buckets, size_t count);

}  // namespace pf::compiler
