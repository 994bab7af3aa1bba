// Puts a user's words in a message.
#pragma once

#include <string>
#include <string_view>

#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// Quotes a short piece of a user's file for a message, with control bytes escaped.
std::string excerpt(std::string_view text);

/// `--name value`, with the value quoted if a shell would change it.
std::string flag(std::string_view name, std::string_view value);
/// `--blocked SELECTOR` or `--cost SELECTOR=COST`.
std::string flag(const TerrainRule& rule);

}  // namespace pf::compiler
