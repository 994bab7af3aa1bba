#pragma once

#include "compiler/emit/section_writer.hpp"
#include "compiler/index/ch/contract.hpp"

namespace pf::compiler {

Section write_ch(const Contraction& contraction);

}  // namespace pf::compiler
