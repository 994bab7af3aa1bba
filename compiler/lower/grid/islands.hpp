#pragma once

#include <vector>

#include "runtime/grid/grid_view.hpp"

namespace pf::compiler {

/// The arrays behind an rt::GridIslands.
struct RunIslands {
  std::vector<uint32_t> runs_before;
  std::vector<uint32_t> island_of_run;
  uint32_t count = 0;
};

RunIslands find_islands(const rt::GridView& grid);

}  // namespace pf::compiler
