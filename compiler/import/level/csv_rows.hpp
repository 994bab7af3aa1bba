#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/import/text_reader.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// Splits a sheet into rows of equal width, and numbers the different values in it.
class CsvRows {
 public:
  static constexpr uint32_t kEmpty = 0;

  /// The row and column that `headings` names are left out.
  CsvRows(const std::filesystem::path& file, std::string text, Headings headings);

  /// Empty at the end of the file.
  std::span<const uint32_t> next_row();
  /// The same however the value was typed: `1`, `"1"`, `01`, `1.0` and `1,0` are all `1`.
  const std::string& name(uint32_t value) const { return names_[value]; }
  /// True if the separators that end the rows read so far start no cell. LDtk writes one after each
  /// row but the last.
  bool has_spare_column() const { return has_short_row_ && all_rows_end_empty_; }
  size_t line_number() const { return reader_.line_number(); }

 private:
  size_t field_size(std::string_view line) const;
  uint32_t value_of(std::string_view field);
  void split(std::string_view line);
  void check_width();

  TextReader reader_;
  char separator_ = 0;
  size_t width_ = 0;
  bool skips_column_;
  bool first_row_ends_empty_ = false;
  bool all_rows_end_empty_ = true;
  bool has_short_row_ = false;
  std::unordered_map<std::string_view, uint32_t> by_spelling_;
  std::unordered_map<std::string, uint32_t> by_name_{{"empty", kEmpty}};
  std::vector<std::string> names_{"empty"};
  std::vector<uint32_t> row_;
};

}  // namespace pf::compiler
