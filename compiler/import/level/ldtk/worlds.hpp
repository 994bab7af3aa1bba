#pragma once

#include <string>
#include <vector>

#include "compiler/import/level/document.hpp"

namespace pf::compiler::ldtk {

struct Pick {
  std::vector<const Node*> levels;
  /// A world's levels keep their places in it. A single level starts at (0, 0).
  bool is_world = false;
};

/// The level or world called `name`. Throws InputError, with the names to choose from, unless
/// exactly one is meant.
Pick pick_levels(const Node& project, const std::string& name);

}  // namespace pf::compiler::ldtk
