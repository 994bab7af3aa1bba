#pragma once

#include <string>

#include "compiler/import/level/level.hpp"

namespace pf::compiler {

/// Given to `--blocked`, says that the level has no walls.
inline constexpr const char* kNothing = "none";

/// Throws InputError with `cause` and the flags that a user could paste, likeliest first.
[[noreturn]] void ask_for_rule(const Level& level, const std::string& cause);

}  // namespace pf::compiler
