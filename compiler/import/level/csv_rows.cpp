#include "compiler/import/level/csv_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <locale>

#include "compiler/import/limits.hpp"
#include "compiler/import/source_files.hpp"

namespace pf::compiler {
namespace {

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

constexpr const char* kWhiteSpace = " \t\r\n";

/// The first line that is not blank, without what stands in quotes.
std::string first_line_unquoted(std::string_view text) {
  const size_t first = text.find_first_not_of(kWhiteSpace);
  if (first == std::string_view::npos) return "\t";
  std::string line;
  bool in_quotes = false;
  for (const char letter : text.substr(text.find_last_of("\r\n", first) + 1)) {
    if (letter == '\r' || letter == '\n') break;
    if (letter == '"') in_quotes = !in_quotes;
    line += in_quotes ? '"' : letter;
  }
  return line;
}

/// Semicolons go first, since they are used where the comma is a decimal mark.
char find_separator(std::string_view line, bool expects_tabs) {
  if (line.find(';') != std::string_view::npos) return ';';
  // Tabs around a row of commas only indent it.
  if (!expects_tabs && line.find(',') != std::string_view::npos) line = trimmed(line);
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

CsvRows::CsvRows(const std::filesystem::path& file, std::string text, Headings headings)
    : reader_(file, std::move(text)),
      skips_column_(headings == Headings::kColumn || headings == Headings::kBoth) {
  // Excel may name the separator on a line of its own.
  const std::string first = first_line_unquoted(reader_.lines_ahead());
  if (first.starts_with("sep=") && first.size() > 4) {
    separator_ = first[4];
    reader_.next_line();
  }
  if (headings == Headings::kRow || headings == Headings::kBoth) reader_.next_line();
  if (separator_ != 0) return;
  const std::string_view ahead = reader_.lines_ahead();
  const bool expects_tabs = lower_extension(file) == ".tsv";
  const std::string top = first_line_unquoted(ahead);
  separator_ = find_separator(top, expects_tabs);
  // A title shows no separator. Taking the next line's lets the width check point the title out.
  const auto is_letter = [](char letter) { return std::isalpha(letter, std::locale::classic()); };
  if (separator_ != ' ' || std::ranges::none_of(top, is_letter)) return;
  const size_t end = ahead.find_first_of("\r\n", ahead.find_first_not_of(kWhiteSpace));
  if (ahead.find_first_not_of(kWhiteSpace, end) == std::string_view::npos) return;
  separator_ = find_separator(first_line_unquoted(ahead.substr(end)), expects_tabs);
}

std::span<const uint32_t> CsvRows::next_row() {
  while (reader_.next_line_or_blank()) {
    const bool is_blank = reader_.at_line_end();
    const std::string_view line = reader_.whole_line();
    // Where tabs are the separator, a line of them is a row of blank cells.
    if (is_blank && (separator_ != '\t' || line.find('\t') == std::string_view::npos)) continue;
    split(line);
    const bool is_stray =
        is_blank && width_ != 0 && row_.size() != width_ &&
        reader_.lines_ahead().find_first_not_of(kWhiteSpace) == std::string_view::npos;
    if (is_stray) break;
    check_width();
    return std::span(row_).subspan(skips_column_ ? 1 : 0);
  }
  return {};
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
  if (first_row_ends_empty_ && row_.size() + 1 == width_) {
    row_.push_back(kEmpty);
    // An editor that trims lines also takes tabs that did start a cell.
    has_short_row_ = separator_ != '\t';
  }
  all_rows_end_empty_ = all_rows_end_empty_ && row_.back() == kEmpty;
  if (row_.size() != width_) {
    reader_.fail(
        fmt::format("row has {} cells but the first row has {}; make the rows equally long, "
                    "or skip a title with --headings row",
                    row_.size(), width_));
  }
}

}  // namespace pf::compiler
