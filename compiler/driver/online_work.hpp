#pragma once

#include <cstdint>
#include <span>

#include "compiler/base/work_meter.hpp"

namespace pf::compiler {

/// The mean work of a query between random points of an artifact that has one agent and no index.
/// It is infinite if such a map cannot be searched.
Work online_work(std::span<const uint8_t> artifact);

}  // namespace pf::compiler
