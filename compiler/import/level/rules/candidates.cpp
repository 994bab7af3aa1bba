#include "compiler/import/level/rules/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "compiler/import/flags.hpp"
#include "compiler/import/level/rules/selection.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kMostOfAKind = 12;

struct Candidate {
  std::string selector;
  Role role;
  std::string remark;
  size_t cells;
  bool has_shapes = false;
};

std::string kind_of(const std::string& selector) { return selector.substr(0, selector.find(':')); }

bool fits_a_line(const std::string& selector) {
  constexpr size_t kLongest = 100;
  return selector.size() <= kLongest &&
         std::ranges::none_of(selector, [](uint8_t letter) { return letter < ' '; });
}

/// Ranked by a count that takes overlaps twice, since exact counts take a pass over the level each.
std::vector<Candidate> ranked_candidates(const Level& level) {
  std::vector<size_t> mark_cells;
  for (const Mark& mark : level.marks) {
    size_t& cells = mark_cells.emplace_back();
    for (const Run& run : mark.runs) cells += run.length;
  }
  std::vector<Candidate> candidates;
  for (const auto& [selector, choice] : named_choices(level, Role::kListed)) {
    if (!fits_a_line(selector)) continue;
    size_t cells = 0;
    for (const size_t mark : choice->marks) cells += mark_cells[mark];
    candidates.push_back({selector, choice->role, choice->remark, cells});
  }
  std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
    return std::tie(b.role, b.cells, a.selector) < std::tie(a.role, a.cells, b.selector);
  });
  return candidates;
}

/// Adds a candidate with its exact count, then its twin that goes by cell centres if that differs.
void add_counted(const Level& level, Candidate candidate, std::vector<Candidate>& list) {
  const Selection selection = select(level, candidate.selector);
  candidate.cells = selection.cells.count();
  if (candidate.cells == 0 && selection.walls.empty()) return;
  candidate.has_shapes = selection.has_shapes;
  if (selection.has_shapes) candidate.remark = "every cell that a shape overlaps";
  if (!selection.walls.empty()) candidate.remark += ", and thin walls along its lines";
  list.push_back(candidate);
  const bool is_likely = candidate.role > Role::kListed || kind_of(candidate.selector) == "layer";
  if (!selection.has_shapes || !is_likely) return;
  const std::string twin = "center:" + candidate.selector;
  const size_t cells = select(level, twin).cells.count();
  if (cells != 0 && cells != candidate.cells) {
    list.push_back({twin, candidate.role, "only where a shape covers the centre", cells, true});
  }
}

/// Where the file names the floor, the walls are everything else.
void add_opposites(const Level& level, size_t total, std::vector<Candidate>& list) {
  const auto commonest = std::ranges::max_element(list, {}, [&](const Candidate& candidate) {
    return candidate.cells < total ? candidate.cells : 0;
  });
  if (commonest != list.end() && commonest->cells != 0 && commonest->cells < total) {
    list.push_back({"not:" + commonest->selector, Role::kAlias, "all the other cells",
                    total - commonest->cells});
  }
  add_counted(level, {std::string("not:") + kAnyTile, Role::kAlias, "cells with no tile"}, list);
}

std::string table_of(const std::vector<Candidate>& list) {
  size_t width = 0;
  for (const Candidate& row : list) width = std::max(width, flag("blocked", row.selector).size());
  std::string table;
  for (const Candidate& row : list) {
    table += fmt::format("\n  {:{}}  {:>12}", flag("blocked", row.selector), width,
                         counted_cells(row.cells));
    if (!row.remark.empty()) table += fmt::format(" ({})", row.remark);
  }
  return table;
}

}  // namespace

void ask_for_rule(const Level& level, const std::string& cause) {
  std::vector<Candidate> list;
  std::map<std::string, size_t> seen_of_kind;
  size_t left_out = 0;
  for (const Candidate& candidate : ranked_candidates(level)) {
    if (++seen_of_kind[kind_of(candidate.selector)] <= kMostOfAKind) {
      add_counted(level, candidate, list);
    } else {
      ++left_out;
    }
  }
  const size_t total = all_cells(level).count();
  add_opposites(level, total, list);
  list.push_back({kNothing, Role::kAlias, "the level has no walls", 0});
  // Layers and properties are likelier than single tiles or objects. Blocking all is never meant.
  std::ranges::sort(list, {}, [&](const Candidate& row) {
    return std::tuple(row.cells == total, -static_cast<int>(row.role), row.has_shapes,
                      kind_of(row.selector) == "tile", total - row.cells, row.selector);
  });
  throw InputError(
      level.file,
      fmt::format("{}\nSay which of its {} cells are blocked, with one or more of:{}{}\n"
                  "--cost SELECTOR=COST takes the same selectors.",
                  cause, total, table_of(list),
                  left_out == 0 ? "" : fmt::format("\n  and {} rarer ones", left_out)));
}

}  // namespace pf::compiler
