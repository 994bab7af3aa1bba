#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tools/draw/json_writer.hpp"

namespace pf::compiler {

/// Results, in a form that can be written for people or for programs.
struct Table {
  /// Text, which may come from a user's file, or a number, which may be missing.
  using Value = std::variant<std::string, std::optional<double>>;

  std::string name;
  std::vector<std::string> columns;  ///< Such as "path_us".
  std::vector<std::vector<Value>> rows;

  /// One column's numbers, by row.
  std::vector<std::optional<double>> numbers(std::string_view column) const;
  const std::string& text(size_t row, std::string_view column) const;
  /// The rows that have this text in that column.
  Table where(std::string_view column, std::string_view value) const;
};

/// The table as aligned columns of text.
std::string plain_text(const Table& table);
std::string csv_text(const Table& table);
std::string html_text(const Table& table);
/// One row as a JSON object.
void write_json(const Table& table, size_t row, JsonWriter& json);
/// Every row, as a JSON array of such objects.
void write_json(const Table& table, JsonWriter& json);

}  // namespace pf::compiler
