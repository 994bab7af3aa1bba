#pragma once

#include "compiler/emit/section_writer.hpp"
#include "compiler/index/hierarchy/contract.hpp"

namespace pf::compiler {

Section write_hierarchy(const Contraction& contraction);

}  // namespace pf::compiler
