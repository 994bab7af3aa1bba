// Spells options as the command line takes them, for messages that a user can paste.
#pragma once

#include <string>
#include <string_view>

#include "compiler/base/quoting.hpp"
#include "compiler/base/side_names.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

inline std::string flag(const NoEntryRule& rule) { return flag("no-entry", text_of(rule)); }

}  // namespace pf::compiler
