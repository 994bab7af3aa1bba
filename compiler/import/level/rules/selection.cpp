#include "compiler/import/level/rules/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (lower_case(text.substr(0, prefix.size())) != prefix) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string with_scope(const std::string& selector, const std::string& scope) {
  return std::string(selector).insert(selector.find(':'), ':' + scope);
}

/// Spells a selector as the importers do.
std::string normalized(const Level& level, std::string_view selector) {
  // A config file would take `#` for a comment, so it is optional.
  if (take_prefix(selector, "color:")) {
    const std::string color = lower_case(selector);
    return (color.starts_with('#') || color == "transparent" ? "color:" : "color:#") + color;
  }
  for (const char* kind : {"layer:", "prop:", "tile:", "value:", "shape:"}) {
    if (take_prefix(selector, kind)) return kind + std::string(selector);
  }
  throw InputError(level.file,
                   fmt::format("{} is not a selector; write layer:NAME, prop:NAME[=VALUE], "
                               "tile:ID, value:N, color:#RRGGBB or shape:any",
                               excerpt(selector)));
}

const Choice* find_scoped(const Level& level, const std::string& selector) {
  const size_t first = selector.find(':');
  const size_t last = selector.rfind(':');
  const auto scopes = level.choices.find(selector.substr(0, first) + selector.substr(last));
  if (first == last || scopes == level.choices.end()) return nullptr;
  const auto found = scopes->second.find(selector.substr(first + 1, last - first - 1));
  return found == scopes->second.end() ? nullptr : &found->second;
}

const Choice* find_choice(const Level& level, const std::string& selector) {
  const auto scopes = level.choices.find(selector);
  if (scopes == level.choices.end()) return find_scoped(level, selector);
  if (scopes->second.size() == 1) return &scopes->second.begin()->second;
  std::vector<std::string> meanings;
  for (const auto& [scope, choice] : scopes->second)
    meanings.push_back(with_scope(selector, scope));
  throw InputError(level.file, fmt::format("{} could mean {}; write the one you want", selector,
                                           fmt::join(meanings, " or ")));
}

CellSet no_cells(const CellArea& area) {
  return CellSet(static_cast<size_t>(area.width) * area.height);
}

void add_run(const CellArea& area, const Run& run, CellSet& cells) {
  const auto [x, y, length] = clipped(run, area);
  if (length == 0) return;
  cells.set(static_cast<size_t>(y - area.y) * area.width + (x - area.x), length, true);
}

}  // namespace

std::vector<NamedChoice> named_choices(const Level& level, Role least_role) {
  std::vector<NamedChoice> named;
  for (const auto& [selector, scopes] : level.choices) {
    for (const auto& [scope, choice] : scopes) {
      if (choice.role < least_role) continue;
      named.push_back({scopes.size() == 1 ? selector : with_scope(selector, scope), &choice});
    }
  }
  return named;
}

std::string counted_cells(size_t count) {
  return fmt::format("{} cell{}", count, count == 1 ? "" : "s");
}

CellSet all_cells(const Level& level) {
  CellSet cells = no_cells(level.area);
  if (level.rooms.empty()) cells.set();
  for (const CellArea& room : level.rooms) {
    for (int32_t y = room.y; y < room.y + room.height; ++y) {
      add_run(level.area, {room.x, y, room.width}, cells);
    }
  }
  return cells;
}

Selection select(const Level& level, std::string_view selector) {
  const bool is_inverted = take_prefix(selector, "not:");
  const bool by_center = take_prefix(selector, "center:");
  Selection selection{no_cells(level.area)};
  const Choice* choice = find_choice(level, normalized(level, selector));
  // Not even under `not:`, or a slip of the pen would pick every cell.
  if (choice == nullptr) return selection;
  for (const size_t index : choice->marks) {
    const Mark& mark = level.marks[index];
    for (const Run& run : by_center&& mark.centers ? *mark.centers : mark.runs) {
      add_run(level.area, run, selection.cells);
    }
    for (const Wall& wall : mark.walls) {
      const Run cells = clipped(wall.cells, level.area);
      if (cells.length != 0 && !is_inverted) selection.walls.push_back({cells, wall.side});
    }
    if (!mark.caveat.empty()) selection.caveats.insert(mark.caveat);
    if (mark.centers) selection.has_shapes = true;
  }
  if (is_inverted) selection.cells.flip();
  selection.cells &= all_cells(level);
  return selection;
}

}  // namespace pf::compiler
