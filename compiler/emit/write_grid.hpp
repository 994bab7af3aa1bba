#pragma once

#include "compiler/emit/section_writer.hpp"
#include "runtime/grid/subgoals.hpp"

namespace pf::compiler {

/// `kind` is Grid or Ground.
Section write_grid(SectionKind kind, const rt::GridView& grid, rt::Cell origin);
Section write_subgoals(const rt::Subgoals& subgoals);

}  // namespace pf::compiler
