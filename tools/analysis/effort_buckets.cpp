#include "tools/analysis/effort_buckets.hpp"

#include <algorithm>

namespace pf::compiler {
namespace {

using Efforts = std::span<const uint64_t>;

// The first takes what is left over.
void split_evenly(Bucket bucket, size_t per_bucket, std::vector<Bucket>& out) {
  size_t end = std::min(bucket.begin + per_bucket + bucket.size() % per_bucket, bucket.end);
  for (size_t begin = bucket.begin; begin < bucket.end; begin = end, end += per_bucket)
    out.push_back({begin, end});
}

void split_by_range(Efforts efforts, Bucket bucket, size_t per_bucket, std::vector<Bucket>& out) {
  if (bucket.size() < 2 * per_bucket) return out.push_back(bucket);
  const uint64_t least = efforts[bucket.begin];
  const uint64_t range = efforts[bucket.end - 1] - least;
  if (range == 0) return split_evenly(bucket, per_bucket, out);
  const uint64_t parts = bucket.size() / per_bucket;
  const auto part_of = [&](size_t sample) {
    return std::min((efforts[sample] - least) * parts / range, parts - 1);
  };
  for (size_t begin = bucket.begin, end = begin; begin < bucket.end; begin = end) {
    while (end < bucket.end && part_of(end) == part_of(begin)) ++end;
    split_by_range(efforts, {begin, end}, per_bucket, out);
  }
}

// Returns the last bucket of each cluster. A cluster ends as soon as its efforts span `width`.
std::vector<Bucket> cluster_ends(Efforts efforts, std::span<const Bucket> buckets, uint64_t width) {
  std::vector<Bucket> ends;
  size_t begin = buckets.front().begin;
  for (const Bucket& bucket : buckets) {
    if (efforts[bucket.end - 1] - efforts[begin] < width) continue;
    ends.push_back(bucket);
    begin = bucket.end;
  }
  if (!ends.empty()) ends.back() = buckets.back();
  return ends;
}

}  // namespace

std::vector<Bucket> split_by_effort(Efforts efforts, size_t per_bucket) {
  std::vector<Bucket> parts;
  split_by_range(efforts, {0, efforts.size()}, per_bucket, parts);
  std::vector<Bucket> merged;
  for (const Bucket& part : parts) {
    if (merged.empty() ||
        (merged.back().size() >= per_bucket && efforts.size() - part.begin >= per_bucket)) {
      merged.push_back(part);
    }
    merged.back().end = part.end;
  }
  std::vector<Bucket> buckets;
  for (const Bucket& bucket : merged) split_evenly(bucket, per_bucket, buckets);
  return buckets;
}

// The paper uses dynamic programming. Bisecting the width finds the same optimum.
std::vector<Bucket> spread_by_effort(Efforts efforts, std::span<const Bucket> buckets,
                                     size_t count) {
  if (buckets.size() <= count) return {buckets.begin(), buckets.end()};
  const std::span<const Bucket> inner = buckets.subspan(1, buckets.size() - 2);
  const size_t clusters = count - 2;
  uint64_t width = 0;
  for (uint64_t too_wide = efforts.back() + 1; width + 1 < too_wide;) {
    const uint64_t middle = (width + too_wide) / 2;
    (cluster_ends(efforts, inner, middle).size() >= clusters ? width : too_wide) = middle;
  }
  const std::vector<Bucket> ends = cluster_ends(efforts, inner, width);
  std::vector<Bucket> kept{buckets.front()};
  for (size_t cluster = 1; cluster <= clusters; ++cluster)
    kept.push_back(ends[cluster * ends.size() / clusters - 1]);
  kept.push_back(buckets.back());
  return kept;
}

}  // namespace pf::compiler
