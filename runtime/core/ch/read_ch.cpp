#include "runtime/core/ch/read_ch.hpp"

#include "schema/hierarchy_generated.h"

namespace pf::rt {
namespace {

// Searches end because arcs lead up, and unpacking ends because halves precede their shortcut.
bool arcs_are_sound(const ContractionHierarchy& graph) {
  bool sound = true;
  for (Rank rank = 0; rank < graph.vertex_count && sound; ++rank) {
    const auto [begin, forward_end] = graph.arcs(kForward, rank);
    const auto [backward_begin, end] = graph.arcs(kBackward, rank);
    sound = std::max(forward_end - begin, end - backward_begin) < graph.vertex_count;
    for (uint32_t arc = begin; arc < end && sound; ++arc) {
      sound =
          (graph.head[arc] > rank) & (graph.head[arc] < graph.vertex_count) &
          (graph.cost[arc] - 1 < kCostLimit) & (graph.skipped[arc] <= graph.vertex_count) &
          ((graph.skipped[arc] == 0) | (std::max(graph.to_lower[arc], graph.to_higher[arc]) < arc));
    }
  }
  return sound;
}

}  // namespace

bool read_ch(const SectionBytes& section, size_t vertex_count, ContractionHierarchy& hierarchy) {
  const auto* stored = section.root<schema::Hierarchy>();
  if (stored == nullptr) return false;
  ContractionHierarchy& graph = hierarchy;
  graph.vertex_count = static_cast<uint32_t>(vertex_count);
  graph.side_count = stored->directed() ? 2 : 1;
  if (!bind_records(stored->order(), vertex_count, {&graph.rank_of, &graph.vertex_at}) ||
      !bind_lists(stored->first_arc(), vertex_count * graph.side_count, section.trusted,
                  graph.first_arc) ||
      !bind_records(stored->arcs(), graph.first_arc.back(), {&graph.head, &graph.cost}) ||
      !bind_records(stored->shortcuts(), graph.first_arc.back(),
                    {&graph.skipped, &graph.to_lower, &graph.to_higher})) {
    return false;
  }
  return section.trusted ||
         (all_within(graph.rank_of, 0, vertex_count, 0, vertex_count) &&
          all_within(graph.vertex_at, 0, vertex_count, 0, vertex_count) && arcs_are_sound(graph));
}

}  // namespace pf::rt
