#include "tools/pfc/query/goal_flags.hpp"

#include <algorithm>

#include "pf/compiler/error.hpp"
#include "tools/pfc/query/points.hpp"

namespace pf::cli {

Options goal_flags() {
  return {
      {"beside", nullptr, "end on the goal or one step from it, though it is blocked"},
      {"within", "RANGE", "end no further than this from the goal, in a straight line"},
      {"any-of", nullptr, "for each start, end on any of the goals, or beside a blocked one"},
      {"goal-size", "W,H",
       "for --beside and --within: the goal is the top left of this many cells"},
      {"in-sight", nullptr, "for --within: and in sight of the goal"},
      {"rise", "HEIGHT", "for --within on a mesh: how far above or below (default RANGE)"},
      {"sides-only", nullptr, "for --beside and --any-of: meeting at a corner is not enough"},
      {"layer", "X,Y[:X,Y]=COST", "add this cost to a cell or a rectangle, or say 'closed'", true},
  };
}

std::optional<GoalArea> read_goal(const Arguments& arguments, const Map& map) {
  const bool is_beside = arguments.has("beside");
  const bool is_within = arguments.has("within");
  const bool is_any = arguments.has("any-of");
  const auto only_with = [&](const char* flag, bool applies, const char* words) {
    if (arguments.has(flag) && !applies)
      throw UsageError(fmt::format("--{} is only for {}", flag, words));
  };
  if (std::ranges::count(std::array{is_beside, is_within, is_any}, true) > 1)
    throw UsageError("choose one of --beside, --within and --any-of");
  only_with("goal-size", is_beside || is_within, "--beside and --within");
  only_with("in-sight", is_within, "--within");
  const pf_map_kind kind = map.info().kind;
  only_with("rise", is_within && kind == PF_MESH, "--within on a mesh");
  only_with("sides-only", is_beside || is_any, "--beside and --any-of");
  only_with("closest", !is_any, "one goal, and not --any-of");
  if (!is_beside && !is_within && !is_any) return std::nullopt;
  if (is_within && kind == PF_GRAPH) throw compiler::Error("--within is for grids and meshes");
  if (kind != PF_GRID && (!is_within || arguments.has("goal-size")))
    throw compiler::Error("--beside, --any-of and --goal-size are for grids");

  const auto size = parse_point<Cell>("goal-size", arguments.text("goal-size").value_or("1,1"));
  if (std::min(size.x, size.y) < 1) throw UsageError("--goal-size needs at least one cell");
  Goal goal =
      beside({{}, size.x, size.y}, (arguments.has("in-sight") ? PF_GOAL_IN_SIGHT : 0) |
                                       (arguments.has("sides-only") ? PF_GOAL_SIDES_ONLY : 0));
  goal.kind = is_beside ? PF_TO_BESIDE : is_within ? PF_TO_WITHIN : PF_TO_ANY_OF;
  goal.range = arguments.real("within", 0, INFINITY, 0);
  return GoalArea{
      goal, within(goal.range, Position{}, goal.flags, arguments.real("rise", 0, INFINITY, 0))};
}

std::vector<uint16_t> read_layer(const Arguments& arguments, const Map& map) {
  if (!arguments.has("layer")) return {};
  const pf_map_info info = map.info();
  if (info.kind != PF_GRID || info.moves == PF_MOVES_ANY)
    throw compiler::Error("--layer is for grids that are not any-angle");
  constexpr double kClosed = PF_LAYER_CLOSED;
  std::vector<uint16_t> extra(static_cast<size_t>(info.width) * static_cast<size_t>(info.height));
  for (const std::string& text : arguments.all("layer")) {
    const std::vector<std::string> parts = split(text, '=');
    const std::vector<std::string> corners = parts.size() == 2 ? split(parts[0], ':') : parts;
    if (parts.size() != 2 || corners.empty() || corners.size() > 2)
      throw UsageError(fmt::format("--layer needs X,Y=COST or X,Y:X,Y=COST, not '{}'", text));
    const bool closes = parts[1] == "closed";
    const double added =
        closes ? kClosed : std::round(parse_real(parts[1], "--layer") * double{PF_TERRAIN_PLAIN});
    if (!closes && !(added >= 0 && added < kClosed))
      throw UsageError(fmt::format("--layer needs a cost from 0 to 655.34, not '{}'", parts[1]));
    const auto first = parse_point<Cell>("layer", corners.front());
    const auto last = parse_point<Cell>("layer", corners.back());
    const auto [left, right] =
        std::minmax({int64_t{first.x} - info.origin.x, int64_t{last.x} - info.origin.x});
    const auto [top, bottom] =
        std::minmax({int64_t{first.y} - info.origin.y, int64_t{last.y} - info.origin.y});
    if (left < 0 || top < 0 || right >= info.width || bottom >= info.height)
      throw compiler::Error(fmt::format("--layer {} names cells that are off this map", text));
    for (int64_t y = top; y <= bottom; ++y)
      std::fill_n(extra.begin() + y * info.width + left, right - left + 1,
                  static_cast<uint16_t>(added));
  }
  return extra;
}

}  // namespace pf::cli
