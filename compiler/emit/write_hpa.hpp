#pragma once

#include "compiler/emit/section_writer.hpp"
#include "runtime/grid/hpa/hpa_view.hpp"

namespace pf::compiler {

/// `hpa` is a baked hierarchy, not a world's.
Section write_hpa(const rt::HpaView& hpa);

}  // namespace pf::compiler
