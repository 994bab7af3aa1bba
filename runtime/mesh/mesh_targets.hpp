#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/core/cost_row.hpp"
#include "runtime/mesh/mesh_context.hpp"

namespace pf::rt {

/// A mesh's targets, ordered by y. Hubs do not give the cost to those in sight.
class MeshTargets {
 public:
  [[nodiscard]] bool create(const MeshContext& map, std::span<const pf_position> points);

  void improve(const MeshContext& map, const MeshPlace& start, NearestTarget& nearest) const;
  void improve(const MeshContext& map, const MeshPlace& start, CostRow& row) const;

 private:
  struct Target {
    MeshSpot spot;
    uint32_t index;
  };

  List<Target> targets_;
};

}  // namespace pf::rt
