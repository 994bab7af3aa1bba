#pragma once

#include <span>

#include "runtime/core/hpa/min_plus.hpp"

namespace pf::rt {

using ClusterId = uint32_t;
inline constexpr ClusterId kNoCluster = UINT32_MAX;

/// A place where a path may pass between two leaves. Both list it alike.
struct Entrance {
  /// Lower if the two leaves meet lower in the tree. So the entrances on a cluster's cut come first
  /// in both its halves, and those that two top clusters share lie together.
  uint32_t rank;
  uint32_t id;  ///< What the kind of map calls it.

  auto operator<=>(const Entrance&) const = default;
};

/// Says how large a cluster's arrays are. They follow it in one block of memory.
struct ClusterShape {
  /// So that a place in a half, with which half it is, fits 16 bits.
  static constexpr size_t kMostEntrances = 1 << 15;

  uint32_t count = 0;  ///< Of the entrances on its border.
  uint32_t cut = 0;    ///< Of the entrances between its halves.
  bool directed = false;
  /// Only the lower triangle of `inside` is kept.
  bool triangular = false;

  size_t row_start(size_t row) const { return triangular ? row * (row + 1) / 2 : row * count; }
  size_t row_length(size_t row) const { return triangular ? row + 1 : count; }
  size_t code_count() const {
    return row_start(count) + size_t{cut} * cut + size_t{cut} * count * (directed ? 2 : 1);
  }
  size_t bytes() const {
    return sizeof *this + count * (sizeof(Entrance) + sizeof(uint16_t)) +
           (code_count() + kRowSlack) * sizeof(CostCode);
  }
};

/// The entrances of one cluster, and the costs of the best paths that stay within it.
struct Cluster : ClusterShape {
  const Entrance* entrances = nullptr;
  /// By entrance: its place in the half that has it, times two, plus which half that is.
  const uint16_t* sources = nullptr;
  const CostCode* inside = nullptr;  ///< From each entrance to each.
  const CostCode* along = nullptr;   ///< From each entrance on the cut to each.
  /// By side, a row for each entrance on the cut: the costs from it to the border, or the reverse.
  std::array<const CostCode*, 2> border{};

  Cluster() = default;
  explicit Cluster(const ClusterShape* block)
      : ClusterShape(*block),
        entrances(reinterpret_cast<const Entrance*>(block + 1)),
        sources(reinterpret_cast<const uint16_t*>(entrances + count)),
        inside(sources + count),
        along(inside + row_start(count)),
        border{along + size_t{cut} * cut, along + size_t{cut} * (directed ? cut + count : cut)} {}

  CostCode code(size_t from, size_t to) const {
    // No predictor could learn which of the two is greater.
    const size_t row = std::max(from, to);
    return inside[triangular ? row * (row + 1) / 2 + (from + to - row) : from * count + to];
  }
  PlanCost cost(size_t from, size_t to) const { return decoded(code(from, to)); }
  size_t half_of(size_t entrance) const { return sources[entrance] % 2; }
  size_t place_in_half(size_t entrance) const { return sources[entrance] / 2; }
};

}  // namespace pf::rt
