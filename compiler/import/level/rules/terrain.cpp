#include "compiler/import/level/rules/terrain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/import/flags.hpp"
#include "compiler/import/level/rules/candidates.hpp"
#include "compiler/import/level/rules/marked_walls.hpp"
#include "compiler/import/level/rules/one_way.hpp"
#include "compiler/import/level/rules/selection.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

bool blocks(const TerrainRule& rule) { return rule.terrain == kBlocked; }

void paint(const CellSet& cells, Terrain terrain, GridMap& map) {
  for (size_t cell = cells.find_first(); cell != CellSet::npos; cell = cells.find_next(cell)) {
    map.terrain[cell] = terrain;
  }
}

void put_up(std::span<const Wall> walls, GridMap& map) {
  for (const auto& [cells, side] : walls) {
    map.walls.resize(map.terrain.size());
    const size_t first =
        static_cast<size_t>(cells.y - map.origin.y) * map.width + (cells.x - map.origin.x);
    for (uint8_t& sides : std::span(map.walls).subspan(first, cells.length))
      sides |= static_cast<uint8_t>(1U << side);
  }
}

Selection select_some(const Level& level, const TerrainRule& rule) {
  Selection selection = select(level, rule.selector);
  if (selection.cells.none() && !selection.walls.empty() && !blocks(rule))
    ask_for_rule(level, flag(rule) + " picks only lines between cells, which have no cost");
  if (selection.cells.none() && selection.walls.empty())
    ask_for_rule(level, flag(rule) + " matches no cell");
  return selection;
}

void drop_walls_opened_by(const Level& level, const TerrainRule& cost,
                          std::vector<TerrainRule>& rules) {
  const CellSet cells = select_some(level, cost).cells;
  std::erase_if(rules, [&](const TerrainRule& rule) {
    return blocks(rule) && rule.selector != kNothing && select(level, rule.selector).cells == cells;
  });
}

// Any blocking rule turns the search for marks off, which is easy to forget.
void warn_of_open_walls(const Level& level, std::span<const TerrainRule> rules, const CellSet& open,
                        bool has_thin_walls, std::set<std::string>& warnings) {
  if (std::ranges::count(rules, kNothing, &TerrainRule::selector) != 0) return;
  for (const auto& [selector, choice] : named_choices(level, Role::kMarker)) {
    const Selection marked = select(level, selector);
    if (!marked.walls.empty() && !has_thin_walls) {
      warnings.insert(fmt::format("the file marks thin walls that are left open; {} puts them up",
                                  flag("blocked", selector)));
    }
    CellSet cells = marked.cells & open;
    for (const TerrainRule& rule : rules) {
      if (!blocks(rule) && select(level, rule.selector).cells == cells) cells.reset();
    }
    if (cells.none()) continue;
    warnings.insert(fmt::format("the file marks walls that are left open ({}); {} blocks them",
                                counted_cells(cells.count()), flag("blocked", selector)));
  }
}

void warn_of_doors(const Level& level, const CellSet& open, std::set<std::string>& warnings) {
  constexpr size_t kMostDoors = 8;
  size_t doors = 0;
  for (const auto& [selector, choice] : named_choices(level, Role::kListed)) {
    if (!mentions(selector, {"=door", ":door", "=gate", ":gate", "secret"}) &&
        selector.find("Door") == std::string::npos) {
      continue;
    }
    if (++doors > kMostDoors) return;
    const size_t cells = (select(level, selector).cells & open).count();
    if (cells == 0) continue;
    warnings.insert(
        fmt::format("{} looks like a door ({}), and is compiled open so that the game can close "
                    "it; {} shuts it for good",
                    selector, counted_cells(cells), flag("blocked", selector)));
  }
}

}  // namespace

ImportedGrid apply_rules(const Level& level, std::vector<TerrainRule> rules,
                         std::span<const TerrainRule> agent_rules,
                         std::span<const NoEntryRule> no_entry) {
  std::optional<TerrainRule> marked;
  if (std::ranges::none_of(rules, blocks)) marked = marked_walls(level, rules, no_entry);
  if (marked) rules.insert(rules.begin(), *marked);
  for (const TerrainRule& rule : agent_rules) {
    if (!blocks(rule)) drop_walls_opened_by(level, rule, rules);
  }
  rules.insert(rules.end(), agent_rules.begin(), agent_rules.end());
  if (rules.empty()) ask_for_rule(level, "nothing in it marks walls");

  CellSet open = all_cells(level);
  const size_t total = open.count();
  const CellArea& area = level.area;
  GridMap map{
      area.width, area.height, std::vector(open.size(), kPlain), {area.x, area.y}, level.layout};
  map.no_entry = no_entry_sides(level, no_entry);
  std::vector<std::string> flags;
  std::set<std::string> warnings;
  for (const TerrainRule& rule : rules) {
    flags.push_back(flag(rule));
    if (blocks(rule) && rule.selector == kNothing) continue;
    Selection selection = select_some(level, rule);
    warnings.merge(selection.caveats);
    if (blocks(rule)) {
      open -= selection.cells;
      put_up(selection.walls, map);
    } else {
      paint(selection.cells, rule.terrain, map);
    }
  }
  paint(~open, kBlocked, map);
  for (const TerrainRule& rule : agent_rules) {
    if (blocks(rule) || select(level, rule.selector).cells.intersects(open)) continue;
    throw InputError(
        level.file,
        fmt::format("an agent's cost for {0} has no effect, as other rules block all those cells; "
                    "to open them, block them for all agents with {1} and no wider rule",
                    rule.selector, flag("blocked", rule.selector)));
  }

  for (const auto& [selector, warning] : level.oddities) {
    if (std::ranges::count(rules, selector, &TerrainRule::selector) == 0) warnings.insert(warning);
  }
  if (open.none()) warnings.insert("no cell is open");
  warn_of_open_walls(level, rules, open, !map.walls.empty(), warnings);
  warn_of_doors(level, open, warnings);
  warn_of_directions(level, rules, no_entry, warnings);
  std::string report =
      fmt::format("{}: {} of {} cells blocked{}", fmt::join(flags, " "), total - open.count(),
                  total, marked ? ", as the file marks" : "");
  if (!map.walls.empty())
    report += "\nlines that lie between cells are thin walls, and block no cell";
  if (!level.note.empty()) report += '\n' + level.note;
  for (const std::string& warning : warnings) report += "\nwarning: " + warning;
  return {std::move(map), std::move(report)};
}

}  // namespace pf::compiler
