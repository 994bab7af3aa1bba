#include "runtime/grid/steps.hpp"

namespace pf::rt {

StaggeredLine::StaggeredLine(Moves moves, Cell from, Cell to)
    : moves_(moves), steps_left_(static_cast<int32_t>(step_count(moves, from, to))) {
  from = to_plane(moves, from);
  to = to_plane(moves, to);
  steep_ = std::abs(to.x - from.x) <= std::abs(to.y - from.y);
  along_hexagons_ = !steep_ && is_hex(moves);
  if (steep_) {
    from = transposed(from);
    to = transposed(to);
  }
  major_ = from.x;
  sign_ = to.x < from.x ? -1 : 1;
  minor_ = from.y;
  rise_ = 2 * (to.y - from.y);
  run_ = 2 * steps_left_;
  // Starting at a half rounds to the nearest row.
  rest_ = along_hexagons_ ? steps_left_ : 0;
}

}  // namespace pf::rt
