#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/import/flags.hpp"
#include "compiler/import/level/csv_rows.hpp"
#include "compiler/import/level/formats.hpp"
#include "compiler/import/limits.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

/// The cells of a sheet that hold numbers, or words.
struct Tally {
  Area area;
  int64_t cells = 0;
  size_t values = 0;

  void add(const Runs& runs) {
    ++values;
    for (const Run& run : runs) {
      area = joined(area, {run.x, run.y, run.length, 1});
      cells += run.length;
    }
  }
};

bool is_number(const std::string& name) {
  double number = 0;
  return parse_number(name, number) && std::isfinite(number);
}

/// Spreadsheets leave blank rows and columns after the data. They are cells only if the data has
/// blanks of its own, or is all one value and so needs them to draw anything.
Area without_margin(const Area& whole, const Tally& numbers, const Tally& words) {
  const Area used = joined({0, 0, 1, 1}, joined(numbers.area, words.area));
  const bool is_full = numbers.cells + words.cells == int64_t{used.width} * used.height;
  return is_full && numbers.values + words.values > 1 ? used : whole;
}

/// In a grid of numbers, a word or a blank may be a start mark, or may be a slip.
void note_oddities(const CsvRows& rows, const CellSorter& sorter, const std::vector<size_t>& lines,
                   Level& level) {
  constexpr size_t kMostNoted = 8;
  for (uint32_t value = 0; value <= sorter.marks().size(); ++value) {
    if (!sorter.marks().contains(value) || is_number(rows.name(value))) continue;
    const Run first = sorter.marks().at(value)->runs.front();
    if (first.x >= level.area.width || first.y >= level.area.height) continue;
    if (level.oddities.size() == kMostNoted) return;
    const std::string selector = "value:" + rows.name(value);
    level.oddities[selector] = fmt::format(
        "line {}, column {} is {} in a grid of numbers, and counts as ground; fix it or add {}",
        lines[first.y], first.x + 1, excerpt(rows.name(value)), flag("cost", selector + "=1"));
  }
}

/// Refuses a sheet that is too wide before all of it is read.
void check_first_row(const std::filesystem::path& file, SourceFiles& sources) {
  constexpr size_t kRowBytes = size_t{64} * kMaxGridSide;
  std::string head = sources.read_text(file, kRowBytes);
  head.resize(head.find_last_of("\r\n") + 1);
  CsvRows(file, std::move(head)).next_row();
}

}  // namespace

Level read_csv(const std::filesystem::path& file, SourceFiles& sources) {
  check_first_row(file, sources);
  CsvRows rows(file, sources.read_text(file));
  Level level{.file = file};
  CellSorter sorter(level, [&](uint32_t value) {
    return &level.add_mark(
        {{"value:" + rows.name(value)}, {"tile:" + rows.name(value), Role::kAlias}});
  });
  Area whole;
  std::vector<size_t> lines;
  for (auto row = rows.next_row(); !row.empty(); row = rows.next_row()) {
    if (whole.height == kMaxGridSide) {
      throw InputError(file, rows.line_number(), fmt::format("the limit is {} rows", kMaxGridSide));
    }
    whole.width = static_cast<int32_t>(row.size());
    lines.push_back(rows.line_number());
    sorter.add_row(0, whole.height++, row);
  }

  Tally numbers;
  Tally words;
  for (const auto& [value, mark] : sorter.marks()) {
    if (value != CsvRows::kEmpty) (is_number(rows.name(value)) ? numbers : words).add(mark->runs);
  }
  if (words.cells != 0 && words.area.y + words.area.height <= numbers.area.y) {
    throw InputError(file, lines[words.area.y],
                     "words above a grid of numbers look like a heading; remove those rows");
  }
  level.set_area(without_margin(whole, numbers, words));
  if (2 * numbers.cells > int64_t{level.area.width} * level.area.height)
    note_oddities(rows, sorter, lines, level);
  return level;
}

}  // namespace pf::compiler
