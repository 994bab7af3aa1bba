#pragma once

#include <optional>

#include "runtime/mesh/areas/areas.hpp"

namespace pf::rt {

/// Lists where a path enters each area, and returns how many places that is even if they do not
/// fit. Nothing if the path cannot be walked.
std::optional<size_t> list_crossings(const MeshView& mesh, const AreaCosts& costs,
                                     std::span<const pf_position> points,
                                     std::span<pf_area_crossing> out);

}  // namespace pf::rt
