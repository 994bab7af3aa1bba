#pragma once

#include <boost/dynamic_bitset.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/level/level.hpp"

namespace pf::compiler {

/// One bit for each cell of a level, row by row.
using CellSet = boost::dynamic_bitset<uint64_t>;

struct Selection {
  CellSet cells;
  std::set<std::string> caveats;
  bool has_shapes = false;
  std::vector<Wall> walls;  ///< Within the level's area.
};

/// A choice under the shortest selector that names only it.
struct NamedChoice {
  std::string selector;
  const Choice* choice;
};

std::vector<NamedChoice> named_choices(const Level& level, Role least_role);

/// `1 cell` or `7 cells`.
std::string counted_cells(size_t count);

/// The cells that belong to the level.
CellSet all_cells(const Level& level);

/// The cells that a selector picks, which may be none. It may start with `not:` and `center:`.
/// Throws InputError if it is malformed or could mean several things.
Selection select(const Level& level, std::string_view selector);

}  // namespace pf::compiler
