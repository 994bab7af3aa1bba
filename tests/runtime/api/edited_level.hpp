#pragma once

#include "tests/runtime/api/grid_truth.hpp"

namespace pf::test {

/// Makes the same edits to a world and to a plain copy of its level.
struct EditedLevel {
  explicit EditedLevel(const Level& level);

  /// Commits a random edit, creating the world for the first.
  void edit(Random& random, bool only_dearer);

  Level base;
  Level now;
  Map map;
  World world;
};

}  // namespace pf::test
