#pragma once

#include <vector>

#include "runtime/grid/grid_view.hpp"

namespace pf::compiler {

/// The links that are switched on and have both ends open.
std::vector<rt::GridLink> usable_links(const rt::GridView& grid);
/// Whether some link has no twin that leads back at the same cost.
bool has_one_way_link(const rt::GridView& grid);

}  // namespace pf::compiler
