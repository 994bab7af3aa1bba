#include "compiler/import/flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <limits>

#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {

NoEntryRule parse_no_entry_rule(std::string_view text) {
  const size_t split = text.rfind('=');
  std::vector<std::string> names;
  boost::split(names, text.substr(split + 1), [](char letter) { return letter == ','; });
  NoEntryRule rule{std::string(text.substr(0, split))};
  for (const std::string& name : names) {
    const auto side = std::ranges::find(kSideNames, name);
    if (side == kSideNames.end() || split == std::string_view::npos || split == 0) {
      throw Error(fmt::format(
          "--no-entry {}: write SELECTOR=SIDES with any of left, right, top and bottom, such as "
          "prop:ledge=bottom",
          excerpt(text)));
    }
    rule.sides |= static_cast<uint8_t>(1U << (side - kSideNames.begin()));
  }
  return rule;
}

TerrainRule parse_cost_rule(std::string_view text) {
  const size_t split = text.rfind('=');
  if (split == std::string_view::npos || split == 0) {
    throw Error(
        fmt::format("--cost {}: write SELECTOR=COST, such as S=2.5 or layer:Mud=3", excerpt(text)));
  }
  const std::string selector(text.substr(0, split));
  const std::string_view cost_text = text.substr(split + 1);
  if (boost::iequals(cost_text, "blocked", std::locale::classic())) return {selector, kBlocked};

  double cost = 0;
  const bool is_number = parse_number(cost_text, cost);
  const double hundredths = std::round(cost * kPlain);
  if (!is_number || hundredths < 1 || hundredths > std::numeric_limits<Terrain>::max() ||
      hundredths / kPlain != cost) {
    throw Error(fmt::format(
        "--cost {}: the cost must be \"blocked\" or a number from 0.01 to 655.35 with at most two "
        "decimals, such as 2.5",
        excerpt(text)));
  }
  return {selector, static_cast<Terrain>(hundredths)};
}

}  // namespace pf::compiler
