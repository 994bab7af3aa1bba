#pragma once

#include "compiler/emit/section_writer.hpp"
#include "runtime/grid/index/subgoals.hpp"

namespace pf::compiler {

/// `kind` is Grid or Ground.
Section write_grid(SectionKind kind, const rt::GridView& grid, rt::Cell origin);
/// The connector section, with which a query finds the subgoals that a cell sees. A ch needs all of
/// it, and labels need only the subgoals' cells.
Section write_subgoals(const rt::Subgoals& subgoals);
Section write_subgoal_cells(const rt::Subgoals& subgoals);

}  // namespace pf::compiler
