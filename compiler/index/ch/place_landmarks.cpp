#include "compiler/index/ch/place_landmarks.hpp"

#include <bit>

namespace pf::compiler {
namespace {

// Each rank's cost to the nearest source, by one pass up the ranks and one pass down.
std::vector<Cost> costs_from(const Lists<Arc>& upward, const std::vector<uint32_t>& sources) {
  std::vector<Cost> costs(upward.size(), kNoCost);
  for (const uint32_t source : sources) costs[source] = 0;
  for (uint32_t rank = 0; rank < upward.size(); ++rank) {
    for (const Arc& arc : upward[rank])
      costs[arc.head] = std::min(costs[arc.head], costs[rank] + arc.cost);
  }
  for (uint32_t rank = upward.size(); rank-- > 0;) {
    for (const Arc& arc : upward[rank])
      costs[rank] = std::min(costs[rank], costs[arc.head] + arc.cost);
  }
  return costs;
}

}  // namespace

LandmarkTable place_landmarks(const Lists<Arc>& upward) {
  const uint32_t count = upward.size();
  // Every climb in a connected part ends at the same rank.
  std::vector<uint32_t> part_of(count);
  std::vector<uint32_t> marks;  // The latest landmark of each part.
  for (uint32_t rank = count; rank-- > 0;) {
    if (upward[rank].empty()) {
      part_of[rank] = static_cast<uint32_t>(marks.size());
      marks.push_back(rank);
    } else {
      part_of[rank] = part_of[upward[rank].front().head];
    }
  }

  std::vector<Cost> to_nearest = costs_from(upward, marks);
  // No two vertices are further apart than twice the furthest from the top.
  const Cost widest = count == 0 ? 0 : 2 * std::ranges::max(to_nearest);
  const int shift = std::max(static_cast<int>(std::bit_width(widest)) - rt::Landmarks::kBits, 0);
  LandmarkTable table{std::vector<rt::Landmarks::Row>(count), static_cast<uint8_t>(shift)};
  for (size_t column = 0; column < rt::Landmarks::Row().size(); ++column) {
    for (uint32_t rank = 0; rank < count; ++rank) {
      uint32_t& mark = marks[part_of[rank]];
      if (to_nearest[rank] > to_nearest[mark]) mark = rank;
    }
    const std::vector<Cost> costs = costs_from(upward, marks);
    for (uint32_t rank = 0; rank < count; ++rank) {
      table.by_rank[rank][column] = static_cast<int16_t>(costs[rank] >> shift);
      to_nearest[rank] = column == 0 ? costs[rank] : std::min(to_nearest[rank], costs[rank]);
    }
  }
  return table;
}

}  // namespace pf::compiler
