#pragma once

#include <array>
#include <string>
#include <string_view>

#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// By pf_direction.
inline constexpr std::array<std::string_view, 4> kSideNames{"right", "bottom", "left", "top"};

/// `SELECTOR=SIDES`.
inline std::string text_of(const NoEntryRule& rule) {
  std::string text = rule.selector;
  for (const pf_direction side : {PF_WEST, PF_EAST, PF_NORTH, PF_SOUTH}) {
    if ((rule.sides >> side & 1) == 0) continue;
    text += text == rule.selector ? '=' : ',';
    text += kSideNames[side];
  }
  return text;
}

}  // namespace pf::compiler
