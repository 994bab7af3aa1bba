#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/import/flags.hpp"
#include "compiler/import/level/csv_rows.hpp"
#include "compiler/import/level/formats.hpp"
#include "compiler/import/level/tiled/tilesets.hpp"
#include "compiler/import/limits.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

/// The cells of a sheet that hold numbers, or words.
struct Tally {
  CellArea area;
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
CellArea without_margin(const CellArea& whole, const Tally& numbers, const Tally& words) {
  const CellArea used = joined({0, 0, 1, 1}, joined(numbers.area, words.area));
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

/// The selectors for a value. Tiled's export keeps a tile's flips in the top four bits of its id,
/// and a flipped wall is still a wall. Other large or negative numbers leave no small id.
Labels cell_labels(const std::string& name) {
  constexpr uint32_t kMostTileIds = 1 << 20;
  Labels labels{{"value:" + name}, {"tile:" + name, Role::kAlias}};
  int64_t number = 0;
  if (!parse_number(name, number) || number < INT32_MIN || number > UINT32_MAX) return labels;
  const uint32_t id = static_cast<uint32_t>(number) & tiled::kGidMask;
  if (id == number || id >= kMostTileIds) return labels;
  labels[0].role = Role::kAlias;
  append(labels, cell_labels(std::to_string(id)));
  return labels;
}

/// True if the values count up from 0 or 1, as row and column numbers do.
bool counts_up(const CsvRows& rows, std::span<const uint32_t> values) {
  // Two numbers in order are too common among cells to mean anything.
  constexpr size_t kFewest = 3;
  while (!values.empty() && values.back() == CsvRows::kEmpty)
    values = values.first(values.size() - 1);
  if (values.size() < kFewest) return false;
  size_t next = rows.name(values[0]) == "0" ? 0 : 1;
  return std::ranges::all_of(
      values, [&](uint32_t value) { return rows.name(value) == std::to_string(next++); });
}

/// The `--headings` choice that a sheet's first row and first column suggest, or null.
const char* likely_headings(const CsvRows& rows, std::span<const uint32_t> top,
                            std::span<const uint32_t> left) {
  if (top.size() < 2 || left.size() < 2) return nullptr;
  const bool top_after_corner = counts_up(rows, top.subspan(1));
  const bool left_after_corner = counts_up(rows, left.subspan(1));
  const bool corner_is_label = !is_number(rows.name(top[0]));
  if ((top_after_corner && (left_after_corner || corner_is_label)) ||
      (left_after_corner && corner_is_label))
    return "both";
  if (counts_up(rows, top)) return "row";
  return counts_up(rows, left) ? "column" : nullptr;
}

/// Refuses a sheet whose edge may be a heading, unless the user has said what it is.
void check_headings(const std::filesystem::path& file, std::span<const size_t> lines,
                    Headings given, const char* numbered, const Tally& numbers,
                    const Tally& words) {
  const auto ask = [&](int32_t row, std::string_view cause, std::string_view remedy) {
    throw InputError(
        file, lines[row],
        fmt::format("{}; {}, or add --headings none if those are cells", cause, remedy));
  };
  const auto skip = [](std::string_view choice) {
    return "skip it with " + flag("headings", choice);
  };
  const bool is_open = given == Headings::kUnknown;
  if (is_open && numbered != nullptr)
    ask(0, "numbers that count up along the edge may be a heading", skip(numbered));
  if (words.cells == 0) return;
  if (words.area.y + words.area.height <= numbers.area.y) {
    // The flag skips one line, and would leave any others to be read as cells.
    ask(words.area.y, "words above a grid of numbers look like a heading",
        is_open && numbers.area.y == 1 ? skip("row") : "remove those rows");
  }
  if (is_open && words.values > 2 && words.area.x + words.area.width <= numbers.area.x &&
      words.area.height >= numbers.area.height) {
    ask(words.area.y, "words left of a grid of numbers look like a heading", skip("column"));
  }
}

/// Refuses a sheet that is too wide before all of it is read.
void check_first_row(const std::filesystem::path& file, Headings headings, SourceFiles& sources) {
  constexpr size_t kRowBytes = size_t{64} * kMaxGridSide;
  std::string head = sources.read_text(file, kRowBytes);
  head.resize(head.find_last_of("\r\n") + 1);
  CsvRows(file, std::move(head), headings).next_row();
}

}  // namespace

Level read_csv(const std::filesystem::path& file, Headings headings, SourceFiles& sources) {
  check_first_row(file, headings, sources);
  CsvRows rows(file, sources.read_text(file), headings);
  Level level{.file = file};
  CellSorter sorter(level,
                    [&](uint32_t value) { return &level.add_mark(cell_labels(rows.name(value))); });
  std::vector<uint32_t> top;
  std::vector<uint32_t> left;
  CellArea whole;
  std::vector<size_t> lines;
  for (auto row = rows.next_row(); !row.empty(); row = rows.next_row()) {
    if (whole.height == kMaxGridSide) {
      throw InputError(file, rows.line_number(), fmt::format("the limit is {} rows", kMaxGridSide));
    }
    whole.width = static_cast<int32_t>(row.size());
    if (top.empty()) top.assign(row.begin(), row.end());
    left.push_back(row[0]);
    lines.push_back(rows.line_number());
    sorter.add_row(0, whole.height++, row);
  }
  if (rows.has_spare_column()) --whole.width;

  Tally numbers;
  Tally words;
  for (const auto& [value, mark] : sorter.marks()) {
    if (value != CsvRows::kEmpty) (is_number(rows.name(value)) ? numbers : words).add(mark->runs);
  }
  if (headings != Headings::kNone) {
    check_headings(file, lines, headings, likely_headings(rows, top, left), numbers, words);
  }
  level.set_area(without_margin(whole, numbers, words));
  if (2 * numbers.cells > int64_t{level.area.width} * level.area.height)
    note_oddities(rows, sorter, lines, level);
  return level;
}

}  // namespace pf::compiler
