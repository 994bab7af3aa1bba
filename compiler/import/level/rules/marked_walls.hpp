#pragma once

#include <optional>
#include <span>

#include "compiler/import/level/level.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// The rule for the walls that the file marks, or nothing if it does not so much as hint at any.
/// Asks for a rule unless the marks leave no doubt and agree with the user's `costs`. What
/// `no_entry` names is no hint of a wall.
std::optional<TerrainRule> marked_walls(const Level& level, std::span<const TerrainRule> costs,
                                        std::span<const NoEntryRule> no_entry);

}  // namespace pf::compiler
