#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/areas/areas.hpp"

namespace pf::rt {

/// One query's costs for the areas of a mesh.
class AreaFilter {
 public:
  /// `baked` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const AreaCosts& baked);

  static bool accepts(double cost) {
    return (cost >= kLeastAreaCost && cost <= kMostAreaCost) || cost == HUGE_VAL;
  }
  /// Sets each area's cost to `cost_of(area)`, which `accepts`. Returns whether any changed.
  template <class CostOf>
  bool set(CostOf cost_of) {
    bool changed = false;
    bool shuts_others = false;
    for (uint32_t area = 0; area < own_.size(); ++area) {
      const double before = std::exchange(own_[area], cost_of(area));
      changed |= own_[area] != before;
      shuts_others |= (own_[area] == HUGE_VAL) != (before == HUGE_VAL);
    }
    if (changed) update(shuts_others);
    return changed;
  }

  const AreaCosts& costs() const { return costs_; }
  bool as_baked() const { return as_baked_; }
  /// For MeshOverlay. Empty unless some area is excluded.
  std::span<const uint64_t> closed_faces() const {
    return {closed_.data(), excludes_ ? closed_.size() : 0};
  }

 private:
  void update(bool shuts_others);

  const AreaCosts* baked_ = nullptr;
  Buffer<double> own_;
  AreaCosts costs_;
  Buffer<uint64_t> closed_;
  bool excludes_ = false;
  bool as_baked_ = true;
};

}  // namespace pf::rt
