#pragma once

#include "compiler/base/work_meter.hpp"
#include "pf/pf.hpp"

namespace pf::compiler {

/// The mean work of a query between random points that uses no index. It is infinite if the map
/// cannot be searched in that way.
Work online_work(const Map& map, uint32_t agent);

}  // namespace pf::compiler
