// One-way cells: the rules that make them, and the properties that look as if they should.
#pragma once

#include <algorithm>
#include <set>
#include <span>

#include "compiler/import/level/level.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// Whether some rule has this selector, with or without its value.
template <class Rules>
bool is_named_by(const Rules& rules, const std::string& selector) {
  return std::ranges::any_of(rules, [&](const auto& rule) {
    return selector == rule.selector || selector.starts_with(rule.selector + '=');
  });
}

/// As `GridMap::no_entry`. Throws InputError if a rule picks no cell.
std::vector<uint8_t> no_entry_sides(const Level& level, std::span<const NoEntryRule> rules);

/// Warns of each property that looks directional, and that no rule names.
void warn_of_directions(const Level& level, std::span<const TerrainRule> rules,
                        std::span<const NoEntryRule> no_entry, std::set<std::string>& warnings);

}  // namespace pf::compiler
