// Lower bounds from landmarks, which guide the search of a dense ch. Each rank stores its cost to a
// few far-flung vertices. By the triangle inequality, two places are at least as far apart as their
// costs to any one landmark differ. Unlike the straight line, that bound knows about walls.
//
// This follows Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory".
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "runtime/base/column.hpp"
#include "runtime/base/cost.hpp"
#include "runtime/base/vectors.hpp"

namespace pf::rt {

/// Empty unless the ch is dense and symmetric.
struct Landmarks {
  /// Costs to each landmark, rounded down to whole units. A row fills one vector register.
  using Row = std::array<int16_t, 8>;
  /// No stored cost has more bits, so that no sum or difference of two overflows.
  static constexpr int kBits = 14;

  std::span<const Row> by_rank;
  uint8_t shift = 0;  ///< A unit is 2 to this power.
};

/// Bounds the cost from any rank to one end of a query.
class LandmarkBound {
 public:
  LandmarkBound(const Landmarks& landmarks, Column rank_of, std::span<const Anchor> anchors)
      : rows_(landmarks.by_rank.data()), shift_(landmarks.shift) {
    if (rows_ == nullptr) return;
    nearest_.fill(INT16_MAX);
    furthest_.fill(-kMost);
    for (const Anchor& anchor : anchors) {
      const Row row = rows_[rank_of.id(anchor.vertex)];
      const auto cost = static_cast<int16_t>(std::min<Cost>(anchor.cost >> shift_, kMost));
      PF_VECTOR_LOOP
      for (size_t mark = 0; mark < row.size(); ++mark) {
        nearest_[mark] = std::min(nearest_[mark], static_cast<int16_t>(row[mark] + cost));
        furthest_[mark] = std::max(furthest_[mark], static_cast<int16_t>(row[mark] - cost));
      }
    }
  }

  Cost operator()(uint32_t rank) const {
    if (rows_ == nullptr) return 0;
    const Row& row = rows_[rank];
    int16_t most = 1;
    PF_VECTOR_LOOP
    for (size_t mark = 0; mark < row.size(); ++mark) {
      most = std::max(most, std::max(static_cast<int16_t>(nearest_[mark] - row[mark]),
                                     static_cast<int16_t>(row[mark] - furthest_[mark])));
    }
    // Rounding adds less than one unit to a difference.
    return static_cast<Cost>(most - 1) << shift_;
  }

 private:
  using Row = Landmarks::Row;
  static constexpr int16_t kMost = (1 << Landmarks::kBits) - 1;

  const Row* rows_;
  uint8_t shift_;
  /// For each landmark, its cost to the end, and the most by which any anchor's cost to it exceeds
  /// that anchor's own. The two differ because no path of the graph passes through the end itself.
  Row nearest_{};
  Row furthest_{};
};

}  // namespace pf::rt
