#include "tools/draw/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/base/byte_size.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {
namespace {

using Number = std::optional<double>;

size_t place_of(const Table& table, std::string_view column) {
  return std::ranges::find(table.columns, column) - table.columns.begin();
}

std::string heading(std::string column) {
  std::ranges::replace(column, '_', ' ');
  return column;
}

bool is_text(const Table& table, size_t column) {
  return !table.rows.empty() && table.rows[0][column].index() == 0;
}

std::string for_people(const Table& table, size_t row, size_t column) {
  const Table::Value& value = table.rows[row][column];
  if (const auto* text = std::get_if<std::string>(&value)) return clean_text(*text);
  const Number number = std::get<Number>(value);
  if (!number) return "-";
  return table.columns[column].ends_with("bytes") ? byte_size(static_cast<uint64_t>(*number))
                                                  : short_number(*number);
}

std::string csv_value(const Table::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return csv_field(*text);
  const Number number = std::get<Number>(value);
  return number && std::isfinite(*number) ? fmt::to_string(to_six_decimals(*number)) : "";
}

}  // namespace

std::vector<Number> Table::numbers(std::string_view column) const {
  std::vector<Number> values;
  values.reserve(rows.size());
  for (const std::vector<Value>& row : rows)
    values.push_back(std::get<Number>(row.at(place_of(*this, column))));
  return values;
}

const std::string& Table::text(size_t row, std::string_view column) const {
  return std::get<std::string>(rows[row].at(place_of(*this, column)));
}

Table Table::where(std::string_view column, std::string_view value) const {
  Table kept{name, columns};
  for (size_t row = 0; row < rows.size(); ++row) {
    if (text(row, column) == value) kept.rows.push_back(rows[row]);
  }
  return kept;
}

std::string plain_text(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (size_t column = 0; column < table.columns.size(); ++column) {
    std::vector<std::string> cells{heading(table.columns[column])};
    for (size_t row = 0; row < table.rows.size(); ++row)
      cells.push_back(for_people(table, row, column));
    const size_t width = letter_count(std::ranges::max(cells, {}, letter_count));
    for (size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(width - letter_count(cells[line]), ' ');
      lines[line] += is_text(table, column) ? cells[line] + padding : padding + cells[line];
      lines[line] += "  ";
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::string csv_text(const Table& table) {
  std::string text = fmt::format("{}\n", fmt::join(table.columns, ","));
  for (const std::vector<Table::Value>& row : table.rows) {
    for (const Table::Value& value : row) text += csv_value(value) + ',';
    text.back() = '\n';
  }
  return text;
}

std::string html_text(const Table& table) {
  const auto cell = [&](const char* tag, size_t column, std::string_view content) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, is_text(table, column) ? " class=\"text\"" : "",
                       markup_text(content));
  };
  std::string text = "<table>\n<tr>";
  for (size_t column = 0; column < table.columns.size(); ++column)
    text += cell("th", column, heading(table.columns[column]));
  for (size_t row = 0; row < table.rows.size(); ++row) {
    text += "</tr>\n<tr>";
    for (size_t column = 0; column < table.columns.size(); ++column)
      text += cell("td", column, for_people(table, row, column));
  }
  return text + "</tr>\n</table>\n";
}

void write_json(const Table& table, size_t row, JsonWriter& json) {
  json.begin_object();
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const Table::Value& value = table.rows[row][column];
    json.key(table.columns[column]);
    if (const auto* text = std::get_if<std::string>(&value)) {
      json.text(clean_text(*text));
    } else {
      json.number(to_six_decimals(std::get<Number>(value).value_or(NAN)));
    }
  }
  json.end_object();
}

void write_json(const Table& table, JsonWriter& json) {
  json.begin_array();
  for (size_t row = 0; row < table.rows.size(); ++row) write_json(table, row, json);
  json.end_array();
}

}  // namespace pf::compiler
