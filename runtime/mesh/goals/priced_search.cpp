#include "runtime/mesh/goals/priced_search.hpp"

namespace pf::rt {

// The search chose the end that was nearest to its last sample. Pulling the path tight moves its
// last bend, so the end is chosen again from there, for as long as that gains.
Cost PricedSearch::read_path(MeshSpot start, const RangeRegion* region, List<MeshStop>& stops,
                             MeshSpot& end) {
  constexpr int kMostRounds = 4;
  corridor_.begin(ground_);
  search_.add_portals(corridor_);
  end = search_.end();
  Cost cost = corridor_.pull_tight(start, end, stops);
  for (int round = 0; round < kMostRounds && region != nullptr && cost != kNoCost; ++round) {
    const MeshPoint bend = stops.empty() ? start.at : stops.back().at;
    const std::optional<MeshSpot> nearer =
        region->nearest_spot(end.face, bend, kAllRound, length(end.at - bend) - kSnapSteps);
    if (!nearer) break;
    const Cost other = corridor_.pull_tight(start, *nearer, stops);
    if (other >= cost) return corridor_.pull_tight(start, end, stops);
    cost = other;
    end = *nearer;
  }
  return cost;
}

}  // namespace pf::rt
