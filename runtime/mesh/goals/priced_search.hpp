#pragma once

#include "runtime/mesh/goals/range_region.hpp"
#include "runtime/mesh/hpa/sample_search.hpp"

namespace pf::rt {

/// What a search for a range runs in place of Polyanya, where areas have costs.
class PricedSearch {
 public:
  /// Each must outlive this.
  PricedSearch(const PricedMesh& ground, SampleSearch& search, Corridor& corridor)
      : ground_(ground), search_(search), corridor_(corridor) {}

  void begin(const MeshView& /*mesh*/, MeshSpot start, MeshSpot goal) {
    search_.begin(ground_, point_of(start), point_of(goal));
  }
  void begin(const MeshView& /*mesh*/, MeshSpot start, const RangeRegion& region) {
    search_.begin(ground_, point_of(start), region);
  }
  pf_status advance(uint64_t expansions) { return search_.advance(expansions); }
  uint64_t expanded() const { return search_.expanded(); }
  uint64_t generated() const { return search_.generated(); }

  /// After PF_OK, fills `stops`, and gives the path's cost and where it ends. `region` is null if
  /// the goal was a spot.
  Cost read_path(MeshSpot start, const RangeRegion* region, List<MeshStop>& stops, MeshSpot& end);

 private:
  const PricedMesh& ground_;
  SampleSearch& search_;
  Corridor& corridor_;
};

}  // namespace pf::rt
