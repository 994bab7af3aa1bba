#include "runtime/mesh/mesh_targets.hpp"

#include "runtime/mesh/sight.hpp"

namespace pf::rt {

bool MeshTargets::create(const MeshContext& map, std::span<const pf_position> points) {
  size_t count = 0;
  for (const pf_position& point : points) count += locate(map.base(), point).size();
  if (!targets_.allocate(map.options().allocator, count)) return false;
  for (uint32_t index = 0; index < points.size(); ++index) {
    for (const MeshSpot& spot : locate(map.base(), points[index])) targets_.push({spot, index});
  }
  std::ranges::sort(targets_, {}, [](const Target& target) { return target.spot.at.y; });
  return true;
}

void MeshTargets::improve(const MeshContext& map, const MeshPlace& start,
                          NearestTarget& nearest) const {
  for (const MeshSpot& from : start.spots) {
    const auto* level = std::ranges::partition_point(
        targets_, [&](const Target& target) { return target.spot.at.y < from.at.y; });
    visit_outwards(targets_.size(), static_cast<size_t>(level - targets_.begin()), [&](size_t at) {
      const auto& [spot, index] = targets_[at];
      if (walk_cost(from.at, {from.at.x, spot.at.y}) > nearest.cost) return false;
      const Cost cost = walk_cost(from.at, spot.at);
      if (cost <= nearest.cost && in_sight(map.base(), from, spot)) nearest.offer(index, cost);
      return true;
    });
  }
}

void MeshTargets::improve(const MeshContext& map, const MeshPlace& start, CostRow& row) const {
  for (const MeshSpot& from : start.spots) {
    for (const auto& [spot, index] : targets_) {
      const Cost cost = walk_cost(from.at, spot.at);
      if (cost < row.at(index) && in_sight(map.base(), from, spot)) row.offer(index, cost);
    }
  }
}

}  // namespace pf::rt
