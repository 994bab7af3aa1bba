// Most obstacles are alone on their faces, and then no triangulation is needed. The ground between
// the face's border and the outline is cut by a *spoke* from each corner of the outline to a point
// of the border. Both are convex, so the spokes come in order and one pass finds them. It saves a
// third of a commit (docs/performance.md, "Obstacles and area costs").
#pragma once

#include "runtime/mesh/world/outline.hpp"
#include "runtime/mesh/world/patch.hpp"

namespace pf::rt {

/// The most sides that `cut_by_spokes` adds. It adds fewer pieces than that.
inline size_t most_sides_by_spokes(size_t border_size, const Outline& outline) {
  return 2 * border_size + 5 * outline.sides.size();
}

/// Adds the pieces to two empty lists, which have the room. `border` has a point wherever the
/// outline crosses it. False if the two touch or nearly touch, which is left to the general method.
bool cut_by_spokes(std::span<const Patch::Side> border, const Outline& outline,
                   GrowingList<Patch::Side>& sides, GrowingList<uint32_t>& ends);

}  // namespace pf::rt
