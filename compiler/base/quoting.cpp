#include "compiler/base/quoting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <locale>

namespace pf::compiler {
namespace {

bool is_safe_in_shell(char letter) {
  return std::isalnum(letter, std::locale::classic()) ||
         std::string_view("_-+=:,./@#").find(letter) != std::string_view::npos;
}

}  // namespace

std::string flag(std::string_view name, std::string_view value) {
  if (!value.empty() && value[0] != '#' && std::ranges::all_of(value, is_safe_in_shell)) {
    return fmt::format("--{} {}", name, value);
  }
  return fmt::format("--{} '{}'", name, boost::replace_all_copy(std::string(value), "'", "'\\''"));
}

std::string flag(const TerrainRule& rule) {
  if (rule.terrain == kBlocked) return flag("blocked", rule.selector);
  return flag("cost", fmt::format("{}={}", rule.selector, rule.terrain / double{kPlain}));
}

std::string excerpt(std::string_view text) {
  constexpr size_t kLongest = 40;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

}  // namespace pf::compiler
