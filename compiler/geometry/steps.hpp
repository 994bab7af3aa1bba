#pragma once

#include "compiler/geometry/seam_rules.hpp"
#include "compiler/geometry/sides.hpp"

namespace pf::compiler {

/// Two sides that are one edge as seen from above, but whose vertices differ in height.
struct Step {
  struct Side {
    uint32_t from, to;
  };
  Side sides[2];
};

/// Finds where the `unmatched` sides face each other across a step that can be climbed, and adds
/// the vertices that make each such stretch a whole side of both faces.
std::vector<Step> split_at_steps(MeshMap& map, std::span<const SidePlace> unmatched,
                                 const SeamRules& rules, Tally& joined);

}  // namespace pf::compiler
