// Spells options as the command line takes them, for messages that a user can paste.
#pragma once

#include <string>
#include <string_view>

#include "compiler/base/side_names.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// `--name value`, with the value quoted if a shell would change it.
std::string flag(std::string_view name, std::string_view value);
/// `--blocked SELECTOR` or `--cost SELECTOR=COST`.
std::string flag(const TerrainRule& rule);

inline std::string flag(const NoEntryRule& rule) { return flag("no-entry", text_of(rule)); }

}  // namespace pf::compiler
