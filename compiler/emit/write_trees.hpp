#pragma once

#include "compiler/emit/section_writer.hpp"
#include "compiler/index/trees/tree_cache.hpp"

namespace pf::compiler {

Section write_trees(const TreeCache& cache);

}  // namespace pf::compiler
