#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "compiler/import/level/formats.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler {
namespace {

constexpr std::string_view kEmptyName = "empty";

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

/// Semicolons go first, since they are used where the comma is a decimal mark.
char find_separator(std::string_view line) {
  if (line.find(';') != std::string_view::npos) return ';';
  const size_t tab = line.find('\t');
  const size_t comma = line.find(',');
  // A tab beside a comma only lines the cells up.
  const bool is_padding =
      line.find(",\t") != std::string_view::npos || line.find("\t,") != std::string_view::npos;
  if (tab != std::string_view::npos && !is_padding) return '\t';
  return comma != std::string_view::npos ? ',' : ' ';
}

/// One name for a cell however it was typed: `1`, `"1"`, `01`, `1.0` and `1,0` are all 1.
std::string cell_name(std::string_view field) {
  if (field.starts_with('"')) field = trimmed(field.substr(1, field.size() - 2));
  if (field.empty()) return std::string(kEmptyName);
  std::string digits(field);
  std::ranges::replace(digits, ',', '.');
  double number = 0;
  const bool is_number = parse_number(digits, number) && std::isfinite(number);
  return is_number ? fmt::to_string(number + 0.0) : std::string(field);
}

class CsvReader {
 public:
  CsvReader(const std::filesystem::path& file, SourceFiles& sources)
      : reader_(file, sources.read_text(file)), level_{.file = file} {}

  Level read() {
    CellSorter sorter(level_, [&](uint32_t id) {
      return &level_.add_mark({{"value:" + names_[id]}, {"tile:" + names_[id], Role::kAlias}});
    });
    int32_t height = 0;
    while (reader_.next_line()) {
      const std::string_view line = reader_.whole_line();
      if (separator_ == 0 && take_separator(line)) continue;
      split(line);
      check_row(height);
      sorter.add_row(0, height++, row_);
    }
    const Area whole{0, 0, static_cast<int32_t>(width_), height};
    level_.set_area(without_margin(whole));
    return std::move(level_);
  }

 private:
  static constexpr uint32_t kEmpty = 0;

  /// True if the line is Excel's `sep=;`, and so holds no cells.
  bool take_separator(std::string_view line) {
    const bool is_declared = line.starts_with("sep=") && line.size() > 4;
    separator_ = is_declared ? line[4] : find_separator(line);
    return is_declared;
  }

  uint32_t id_of(std::string_view field) {
    const auto [entry, is_new] = ids_.try_emplace(field);
    if (is_new) {
      std::string name = cell_name(field);
      entry->second = name == kEmptyName ? kEmpty : static_cast<uint32_t>(names_.size());
      if (entry->second != kEmpty) names_.push_back(std::move(name));
    }
    return entry->second;
  }

  size_t field_size(std::string_view line) const {
    bool in_quotes = false;
    size_t size = 0;
    for (; size < line.size() && (in_quotes || line[size] != separator_); ++size) {
      if (line[size] == '"') in_quotes = !in_quotes;
    }
    if (in_quotes) reader_.fail("a quote is not closed; a cell must stay on one line");
    return size;
  }

  void split(std::string_view line) {
    row_.clear();
    std::string_view previous;
    while (true) {
      if (separator_ == ' ') line = trimmed(line);
      const size_t size = field_size(line);
      const std::string_view field = line.substr(0, size);
      row_.push_back(!row_.empty() && field == previous ? row_.back() : id_of(trimmed(field)));
      if (size == line.size()) return;
      if (row_.size() > kMaxGridSide || names_.size() > kMaxLayerValues) {
        reader_.fail(fmt::format("the limit is {} cells a row and {} different values",
                                 kMaxGridSide, kMaxLayerValues));
      }
      previous = field;
      line.remove_prefix(size + 1);
    }
  }

  bool is_number(uint32_t id) const {
    double number = 0;
    return parse_number(names_[id], number);
  }

  void check_row(int32_t y) {
    if (y >= kMaxGridSide) reader_.fail(fmt::format("the limit is {} rows", kMaxGridSide));
    if (y == 0) {
      width_ = row_.size();
      starts_with_words_ = std::ranges::none_of(row_, [&](uint32_t id) { return is_number(id); }) &&
                           names_.size() > 1;
      first_row_ends_empty_ = row_.back() == kEmpty;
    }
    // Tiled and LDtk end every row but the last with a comma.
    if (first_row_ends_empty_ && row_.size() + 1 == width_) row_.push_back(kEmpty);
    if (row_.size() != width_) {
      reader_.fail(
          fmt::format("row has {} cells but the first row has {}; the file must hold only "
                      "the grid, with no title",
                      row_.size(), width_));
    }
    if (y == 1 && starts_with_words_ && is_number(row_.front()) &&
        std::ranges::all_of(row_, [&](uint32_t id) { return id == kEmpty || is_number(id); })) {
      reader_.fail("numbers follow a row of words, which looks like a heading; remove that row");
    }
  }

  /// Spreadsheets leave blank rows and columns after the data. They are cells only if the data
  /// has blanks of its own, or is all one value and so needs them to draw anything.
  Area without_margin(const Area& whole) const {
    Area used;
    int64_t filled = 0;
    size_t values = 0;
    for (const auto& [selector, scopes] : level_.choices) {
      if (!selector.starts_with("value:") || selector.substr(6) == kEmptyName) continue;
      ++values;
      for (const size_t mark : scopes.begin()->second.marks) {
        for (const Run& run : level_.marks[mark].runs) {
          used.width = std::max(used.width, run.x + run.length);
          used.height = std::max(used.height, run.y + 1);
          filled += run.length;
        }
      }
    }
    return values > 1 && filled == int64_t{used.width} * used.height ? used : whole;
  }

  TextReader reader_;
  Level level_;
  char separator_ = 0;
  size_t width_ = 0;
  bool starts_with_words_ = false;
  bool first_row_ends_empty_ = false;
  std::unordered_map<std::string_view, uint32_t> ids_;
  std::vector<std::string> names_{std::string(kEmptyName)};
  std::vector<uint32_t> row_;
};

}  // namespace

Level read_csv(const std::filesystem::path& file, SourceFiles& sources) {
  return CsvReader(file, sources).read();
}

}  // namespace pf::compiler
