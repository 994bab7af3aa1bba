#pragma once

#include <span>

#include "pf/compiler/area.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

enum class AreaUse : uint8_t {
  kOpen,
  kUnwalkable,  ///< It is there, but nobody may stand on it.
  kExcluded,    ///< It is as if it were not in the file.
};

/// What the options make of each area, for an agent whose own rules come after them.
/// Throws Error for a rule that picks nothing, or that is not for meshes.
std::vector<AreaUse> area_uses(std::span<const Area> areas, const ImportOptions& options,
                               std::span<const TerrainRule> agent_rules);

/// What each area that is open costs that agent. The last rule that picks an area sets it.
std::vector<double> area_costs(std::span<const Area> areas, const ImportOptions& options,
                               std::span<const TerrainRule> agent_rules);

}  // namespace pf::compiler
