#include "compiler/import/level/csv_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/import/limits.hpp"

namespace pf::compiler {
namespace {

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

std::string cell_name(std::string_view field) {
  if (field.starts_with('"')) field = trimmed(field.substr(1, field.size() - 2));
  if (field.empty()) return "empty";
  std::string digits(field);
  std::ranges::replace(digits, ',', '.');
  double number = 0;
  const bool is_number = parse_number(digits, number) && std::isfinite(number);
  return is_number ? fmt::to_string(number + 0.0) : std::string(field);
}

}  // namespace

std::span<const uint32_t> CsvRows::next_row() {
  while (reader_.next_line()) {
    const std::string_view line = reader_.whole_line();
    if (separator_ == 0 && take_separator(line)) continue;
    split(line);
    check_width();
    return row_;
  }
  return {};
}

/// True if the line is Excel's `sep=;`, and so holds no cells.
bool CsvRows::take_separator(std::string_view line) {
  const bool is_declared = line.starts_with("sep=") && line.size() > 4;
  separator_ = is_declared ? line[4] : find_separator(line);
  return is_declared;
}

size_t CsvRows::field_size(std::string_view line) const {
  bool in_quotes = false;
  size_t size = 0;
  for (; size < line.size() && (in_quotes || line[size] != separator_); ++size) {
    if (line[size] == '"') in_quotes = !in_quotes;
  }
  if (in_quotes) reader_.fail("a quote is not closed; a cell must stay on one line");
  return size;
}

uint32_t CsvRows::value_of(std::string_view field) {
  const auto [spelling, is_new] = by_spelling_.try_emplace(field);
  if (!is_new) return spelling->second;
  if (by_spelling_.size() > kMaxLayerValues) {
    reader_.fail(fmt::format("the limit is {} different values", kMaxLayerValues));
  }
  const auto [named, is_new_name] = by_name_.try_emplace(cell_name(field), names_.size());
  if (is_new_name) names_.push_back(named->first);
  return spelling->second = named->second;
}

void CsvRows::split(std::string_view line) {
  row_.clear();
  std::string_view previous;
  while (true) {
    if (separator_ == ' ') line = trimmed(line);
    const std::string_view field = line.substr(0, field_size(line));
    row_.push_back(!row_.empty() && field == previous ? row_.back() : value_of(trimmed(field)));
    if (field.size() == line.size()) return;
    if (row_.size() > kMaxGridSide)
      reader_.fail(fmt::format("the limit is {} cells a row", kMaxGridSide));
    previous = field;
    line.remove_prefix(field.size() + 1);
  }
}

void CsvRows::check_width() {
  if (width_ == 0) {
    width_ = row_.size();
    first_row_ends_empty_ = row_.back() == kEmpty;
  }
  // Some editors end every row but the last with a comma.
  if (first_row_ends_empty_ && row_.size() + 1 == width_) row_.push_back(kEmpty);
  if (row_.size() != width_) {
    reader_.fail(
        fmt::format("row has {} cells but the first row has {}; the file must hold only "
                    "the grid, with no title",
                    row_.size(), width_));
  }
}

}  // namespace pf::compiler
