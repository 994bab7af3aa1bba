// The arithmetic of the cluster tree, in which a sum is a minimum and a product is a sum.
//
// A plan needs only to rank routes, so its costs are floats, which no terrain can overflow, and its
// matrices hold each in 16 bits. Every result is one addition and a minimum, so it is the same on
// every processor.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "runtime/base/cost.hpp"
#include "runtime/base/vectors.hpp"

namespace pf::rt {

/// A cost times 2^-126, which puts the whole of its exponent in the float's lowest six bits.
using PlanCost = float;
/// Those six bits, and ten of the fraction. Codes sort as their costs do.
using CostCode = uint16_t;

inline constexpr int kCodeShift = 13;
inline constexpr CostCode kNoWayCode = UINT16_MAX;

constexpr PlanCost decoded(CostCode code) {
  return std::bit_cast<PlanCost>(uint32_t{code} << kCodeShift);
}
constexpr CostCode encoded(PlanCost cost) {
  const uint32_t code = (std::bit_cast<uint32_t>(cost) + (1 << (kCodeShift - 1))) >> kCodeShift;
  return static_cast<CostCode>(std::min<uint32_t>(code, kNoWayCode));
}
/// This or more means that there is no path.
inline constexpr PlanCost kNoWay = decoded(kNoWayCode);

inline PlanCost plan_cost(Cost cost) {
  return cost >= kNoCost ? kNoWay : static_cast<PlanCost>(static_cast<int64_t>(cost)) * 0x1p-126F;
}

/// The kernels work on whole vectors, so they may read and write this many values past a row's end.
inline constexpr size_t kRowSlack = 16;
constexpr size_t padded(size_t count) { return (count + kRowSlack - 1) / kRowSlack * kRowSlack; }

struct MinPlus {
  /// Lowers each `to[j]` to the least `from[k] + matrix[k * pitch + j]`.
  void (*product)(const PlanCost* from, size_t rows, const CostCode* matrix, size_t pitch,
                  size_t columns, PlanCost* to);
  /// Lowers each `to[j]` to `from + row[j]`, and sets `tags[j]` where it does.
  void (*relax)(PlanCost from, const CostCode* row, size_t columns, uint32_t tag, PlanCost* to,
                uint32_t* tags);
  /// Replaces a square matrix, with rows `padded(size)` long, by its cheapest chains of entries.
  void (*close)(PlanCost* matrix, size_t size);
  void (*encode)(const PlanCost* costs, size_t count, CostCode* codes);
};

const MinPlus& min_plus(InstructionSet limit = widest_instruction_set());

}  // namespace pf::rt
