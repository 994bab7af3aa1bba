// Picks queries that are spread evenly over path lengths, as in Sturtevant, "Benchmarks for
// Grid-Based Pathfinding" (2012).
#pragma once

#include "tools/analysis/state_space.hpp"

namespace pf::compiler {

struct StateTrip {
  Vertex start, goal;
  Cost cost;
  uint32_t bucket;
};

/// Each bucket is an equal band of lengths, from zero up to the longest path. Random pairs are
/// seldom very near or very far apart, so each root offers one goal in every band that it reaches.
class LengthBuckets {
 public:
  /// Looks for the longest path, starting from some of `roots`.
  LengthBuckets(const StateSpace& space, std::span<const Vertex> roots, uint32_t bucket_count);

  /// `tree` holds the best paths from that root. Threads may add different roots at once.
  void add_tree(size_t root, const PathTree& tree, Random& random);

  Cost longest() const;
  /// Up to this many from each bucket, in order of bucket.
  std::vector<StateTrip> choose(uint32_t per_bucket, Random& random) const;

 private:
  struct Offers {
    /// One for each bucket, with no cost where the root has none.
    std::vector<StateTrip> trips;
    Cost longest = 0;
  };

  std::vector<Vertex> roots_;  ///< The caller's, then the far ends that were found from them.
  uint32_t bucket_count_;
  Cost span_ = 0;
  std::vector<Offers> offers_;  ///< By root.
};

/// Returns `wanted`, or fewer if searching the whole map from so many roots would take more than a
/// few seconds.
size_t affordable_roots(const StateSpace& space, size_t wanted);

}  // namespace pf::compiler
