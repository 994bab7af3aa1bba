#include "tools/pfc/shared/playback.hpp"

#include "pf/compiler/error.hpp"

namespace pf::cli {

Playback::Playback(const Map& map, const compiler::Scenario& scenario, bool wants_world)
    : scenario_(scenario), origin_(map.info().origin) {
  if (scenario.edits.empty() && !wants_world) return;
  if (map.info().kind == PF_GRAPH)
    throw compiler::Error("a graph cannot be edited; only grids and meshes can");
  const Status status = world_.create(map);
  if (status == PF_UNSUPPORTED_METHOD)
    throw compiler::Error(
        "a grid built with --moves any cannot be edited; build it with --moves 8 or 4");
  require_ok(status);
}

void Playback::apply_edits_before(size_t trip) {
  if (!has_edits_before(trip)) return;
  for (; has_edits_before(trip); ++next_) {
    const compiler::Edit& edit = scenario_.edits[next_];
    const compiler::GridMap& patch = scenario_.patches[edit.patch];
    const Cell corner{origin_.x + edit.corner.x, origin_.y + edit.corner.y};
    require_ok(world_.stamp_cells({corner, patch.width, patch.height}, patch.terrain.data()));
  }
  require_ok(world_.commit());
}

}  // namespace pf::cli
