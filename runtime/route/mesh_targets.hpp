#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/locate.hpp"
#include "runtime/route/cost_row.hpp"

namespace pf::rt {

class MeshRouter;

/// Where a query point stands. It has several spots where obstacles touch.
struct MeshPlace {
  pf_position position;
  MeshSpots spots;
};

/// A mesh's targets, ordered by y. Hubs do not give the cost to those in sight.
class MeshTargets {
 public:
  [[nodiscard]] bool create(const pf_allocator& allocator, const MeshRouter& router,
                            std::span<const pf_position> points);

  void improve(const MeshRouter& router, const MeshPlace& start, NearestTarget& nearest) const;
  void improve(const MeshRouter& router, const MeshPlace& start, CostRow& row) const;

 private:
  struct Target {
    MeshSpot spot;
    uint32_t index;
  };

  List<Target> targets_;
};

}  // namespace pf::rt
