#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/import/level/document.hpp"

namespace pf::compiler::ldtk {

struct Pick {
  std::vector<const Node*> levels;
  /// A world's levels keep their places in it. A single level starts at (0, 0).
  bool is_world = false;
};

/// The level called `name`, or the levels at `depth` in the world of that name. Throws InputError,
/// with the flags to choose from, unless exactly one is meant.
Pick pick_levels(const Node& project, const std::string& name, std::optional<int32_t> depth);

}  // namespace pf::compiler::ldtk
