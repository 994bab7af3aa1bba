#pragma once

#include "compiler/emit/section_writer.hpp"
#include "compiler/index/ch/contract.hpp"
#include "compiler/lower/is_straight.hpp"

namespace pf::compiler {

/// A shortcut that `is_straight`, if that is given, is written as a plain arc. No query then
/// unpacks it.
Section write_ch(const Contraction& contraction, const IsStraight& is_straight = {});

}  // namespace pf::compiler
