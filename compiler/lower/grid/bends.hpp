// Finds the subgoals of a grid with step masks, from the masks alone.
//
// A path that takes two steps through a cell is *free* there if it is a best route over open ground
// and every such route between the same two cells is legal. A cell is a subgoal if some pair of
// steps through it is neither free nor beaten by a shorter way. So a best path that passes no
// subgoal can have its steps put in any order, and is direct in the sense of cone_scan.hpp.
//
// Cells beside another terrain and the ends of one-way steps are subgoals too. All other cells then
// reach their anchors over one terrain, and by routes that can be walked both ways.
#pragma once

#include "runtime/grid/grid_view.hpp"

namespace pf::compiler {

/// Whether a best path may have to bend at this open cell.
bool may_bend_at(const rt::GridView& grid, rt::Cell cell);

}  // namespace pf::compiler
