#include "runtime/grid/sweep.hpp"

namespace pf::rt {

Quadrants tangent_quadrants(const GridView& grid, Cell subgoal) {
  // A link can be entered from any side. Telling its ends from corners is not worth a table.
  if (!grid.links.empty()) return kAllQuadrants;
  const auto wraps = [&](int32_t dx, int32_t dy) {
    return !grid.open.test({subgoal.x + dx, subgoal.y + dy}) &&
           grid.open.test({subgoal.x + dx, subgoal.y}) &&
           grid.open.test({subgoal.x, subgoal.y + dy});
  };
  return static_cast<Quadrants>((wraps(1, 1) || wraps(-1, -1) ? kRising : 0) |
                                (wraps(1, -1) || wraps(-1, 1) ? kFalling : 0));
}

}  // namespace pf::rt
