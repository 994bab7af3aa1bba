#include "compiler/import/level/rules/one_way.hpp"

#include <fmt/format.h>

#include "compiler/import/flags.hpp"
#include "compiler/import/level/rules/selection.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

/// In lower case. `collideUp`, `collide_up` and `collide=up` all have two.
std::vector<std::string> words_in(std::string_view text) {
  const std::locale& plain = std::locale::classic();
  std::vector<std::string> words;
  char before = ' ';
  for (const char letter : text) {
    if (std::isalpha(letter, plain)) {
      if (!std::isalpha(before, plain) ||
          (std::isupper(letter, plain) && std::islower(before, plain)))
        words.emplace_back();
      words.back() += std::tolower(letter, plain);
    }
    before = letter;
  }
  return words;
}

bool looks_directional(std::string_view selector) {
  if (!selector.starts_with("prop:")) return false;
  bool names_side = false;
  bool names_passage = false;
  std::string last;
  for (const std::string& word : words_in(selector)) {
    if (is_one_of(word, {"oneway", "ledge", "ledges"}) || (last == "one" && word == "way"))
      return true;
    names_side |= is_one_of(
        word, {"left", "right", "up", "down", "top", "bottom", "north", "south", "east", "west"});
    names_passage |= mentions(word, {"colli", "block", "solid", "wall", "pass"}) ||
                     is_one_of(word, {"enter", "entry", "exit", "leave", "jump"});
    last = word;
  }
  return names_side && names_passage;
}

}  // namespace

std::vector<uint8_t> no_entry_sides(const Level& level, std::span<const NoEntryRule> rules) {
  std::vector<uint8_t> sides;
  for (const NoEntryRule& rule : rules) {
    const CellSet cells = select(level, rule.selector).cells;
    if (cells.none()) throw InputError(level.file, flag(rule) + " matches no cell");
    sides.resize(cells.size());
    for (size_t cell = cells.find_first(); cell != CellSet::npos; cell = cells.find_next(cell))
      sides[cell] |= rule.sides;
  }
  return sides;
}

void warn_of_directions(const Level& level, std::span<const TerrainRule> rules,
                        std::span<const NoEntryRule> no_entry, std::set<std::string>& warnings) {
  constexpr size_t kMostWarnings = 16;
  size_t count = 0;
  for (const auto& [selector, choice] : named_choices(level, Role::kListed)) {
    if (!looks_directional(selector) || is_named_by(rules, selector) ||
        is_named_by(no_entry, selector))
      continue;
    if (++count > kMostWarnings) return;
    const size_t cells = select(level, selector).cells.count();
    if (cells == 0) continue;
    warnings.insert(fmt::format(
        "{} looks directional ({}), but no rule reads it; {} closes those of left, right, top and "
        "bottom that you name",
        selector, counted_cells(cells), flag("no-entry", selector + "=SIDES")));
  }
}

}  // namespace pf::compiler
