#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pf/compiler/grid_map.hpp"

namespace pf::compiler {

/// Gives `terrain` to the cells that `selector` picks: a letter of a `.map`, or one of
/// `layer:NAME`, `prop:NAME[=VALUE]`, `tile:ID`, `value:N` and `color:#RRGGBB`. On a mesh it
/// picks faces, by `material:NAME` or `object:NAME`.
struct TerrainRule {
  std::string selector;
  Terrain terrain = kBlocked;
};

/// Reads `SELECTOR=COST` or `SELECTOR=blocked`. The cost follows the last `=` and runs from 0.01 to
/// 655.35 in hundredths. Throws Error for anything else.
TerrainRule parse_cost_rule(std::string_view text);

/// The cells that `selector` picks cannot be entered from these sides.
struct NoEntryRule {
  std::string selector;
  uint8_t sides = 0;  ///< As in `GridMap::no_entry`.
};

/// Reads `SELECTOR=SIDES`, a comma list of left, right, top and bottom. Throws Error otherwise.
NoEntryRule parse_no_entry_rule(std::string_view text);

enum class UpAxis { kAuto, kY, kZ };

/// Whether the first row and the first column of a sheet are labels, and so hold no cells. With
/// `kUnknown`, a sheet that seems to have such labels is refused.
enum class Headings { kUnknown, kNone, kRow, kColumn, kBoth };

struct ImportOptions {
  std::vector<TerrainRule> rules;
  std::string level;               ///< Which level of an LDtk project.
  UpAxis up_axis = UpAxis::kAuto;  ///< Of a Wavefront or glTF file.
  std::optional<int32_t> depth;    ///< Which floor of an LDtk world.
  Headings headings = Headings::kUnknown;
  /// The highest step at which a navmesh's faces are joined. By default it is 0.25, and up
  /// to 1 along the seams between a baker's tiles.
  std::optional<double> climb;
  /// Objects of a Wavefront or glTF file to leave out, by name. `*` and `?` are wildcards.
  std::vector<std::string> excluded;
  std::vector<NoEntryRule> no_entry;
};

}  // namespace pf::compiler
