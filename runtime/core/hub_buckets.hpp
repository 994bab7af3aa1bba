// Finds costs from one start to many targets. Each target is filed once, with its cost, in a bucket
// at each of its hubs. A start then reads only the buckets of its own hubs. This follows Knopp,
// Sanders, Schultes, Schulz and Wagner, "Computing Many-to-Many Shortest Paths Using Highway
// Hierarchies".
#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/core/cost_row.hpp"
#include "runtime/core/hub_cost.hpp"

namespace pf::rt {

/// For each hub, the targets that have it, the cheapest first.
class HubBuckets {
 public:
  /// `hubs_of(target)` is called twice for each.
  template <class HubsOf>
  [[nodiscard]] bool create(const pf_allocator& allocator, size_t hub_count, uint32_t target_count,
                            HubsOf hubs_of) {
    if (!first_.allocate(allocator, hub_count + 2, 0)) return false;
    for (uint32_t target = 0; target < target_count; ++target) {
      for (const HubCost& hub : hubs_of(target)) ++first_[hub.hub + 2];
    }
    for (size_t hub = 2; hub < first_.size(); ++hub) first_[hub] += first_[hub - 1];
    if (!entries_.allocate(allocator, first_[hub_count + 1])) return false;
    for (uint32_t target = 0; target < target_count; ++target) {
      for (const HubCost& hub : hubs_of(target))
        entries_[first_[hub.hub + 1]++] = {hub.cost, target};
    }
    for (size_t hub = 0; hub < hub_count; ++hub) {
      const std::span<NearestTarget> bucket(entries_.data() + first_[hub],
                                            first_[hub + 1] - first_[hub]);
      if (!bucket.empty())
        std::swap(bucket[0], *std::ranges::min_element(bucket, {}, &NearestTarget::cost));
    }
    return true;
  }

  void improve(std::span<const HubCost> hubs, NearestTarget& nearest) const {
    for (const auto& [hub, cost] : hubs) {
      if (first_[hub] < first_[hub + 1])
        nearest.offer(entries_[first_[hub]].index, cost + entries_[first_[hub]].cost);
    }
  }

  void improve(std::span<const HubCost> hubs, CostRow row) const {
    for (const auto [hub, cost] : hubs) {
      for (const NearestTarget& entry :
           std::span(entries_.data() + first_[hub], first_[hub + 1] - first_[hub])) {
        row.offer(entry.index, cost + entry.cost);
      }
    }
  }

 private:
  Buffer<size_t> first_;
  Buffer<NearestTarget> entries_;
};

}  // namespace pf::rt
