#include "runtime/core/ch/read_ch.hpp"

#include <bit>

#include "schema/ch_generated.h"

namespace pf::rt {
namespace {

// Searches end because arcs lead up, and unpacking ends because halves precede their shortcut.
bool arcs_are_sound(const ContractionHierarchy& ch) {
  bool sound = true;
  for (Rank rank = 0; rank < ch.vertex_count && sound; ++rank) {
    const auto [begin, forward_end] = ch.arcs(kForward, rank);
    const auto [backward_begin, end] = ch.arcs(kBackward, rank);
    sound = std::max(forward_end - begin, end - backward_begin) < ch.vertex_count;
    for (uint32_t arc = begin; arc < end && sound; ++arc) {
      sound = (ch.head[arc] > rank) & (ch.head[arc] < ch.vertex_count) &
              (ch.cost[arc] - 1 < kCostLimit) & (ch.skipped[arc] <= ch.vertex_count) &
              ((ch.skipped[arc] == 0) | (std::max(ch.to_lower[arc], ch.to_higher[arc]) < arc));
    }
  }
  return sound;
}

// A query indexes nothing by their costs, so those need no check.
bool bind_landmarks(const schema::Ch& stored, ContractionHierarchy& ch) {
  if (stored.landmarks() == nullptr) return true;
  std::span<const int16_t> costs;
  if (!bind_array(stored.landmarks(), costs) || stored.directed() ||
      costs.size() != ch.vertex_count * Landmarks::Row().size() ||
      stored.landmark_shift() + Landmarks::kBits > std::countr_zero(kNoCost))
    return false;
  ch.landmarks = {{reinterpret_cast<const Landmarks::Row*>(costs.data()), ch.vertex_count},
                  stored.landmark_shift()};
  return true;
}

}  // namespace

bool read_ch(const SectionBytes& section, size_t vertex_count, ContractionHierarchy& ch) {
  const auto* stored = section.root<schema::Ch>();
  if (stored == nullptr) return false;
  ch.vertex_count = static_cast<uint32_t>(vertex_count);
  ch.side_count = stored->directed() ? 2 : 1;
  if (!bind_records(stored->order(), vertex_count, {&ch.rank_of, &ch.vertex_at}) ||
      !bind_lists(stored->first_arc(), vertex_count * ch.side_count, section.trusted,
                  ch.first_arc) ||
      !bind_records(stored->arcs(), ch.first_arc.back(), {&ch.head, &ch.cost}) ||
      !bind_records(stored->shortcuts(), ch.first_arc.back(),
                    {&ch.skipped, &ch.to_lower, &ch.to_higher}) ||
      !bind_landmarks(*stored, ch)) {
    return false;
  }
  return section.trusted ||
         (all_within(ch.rank_of, 0, vertex_count, 0, vertex_count) &&
          all_within(ch.vertex_at, 0, vertex_count, 0, vertex_count) && arcs_are_sound(ch));
}

}  // namespace pf::rt
