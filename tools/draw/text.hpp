// Names come from users' files and may hold any bytes. These keep them as text.
#pragma once

#include <string>
#include <string_view>

namespace pf::compiler {

/// Valid UTF-8: broken bytes become U+FFFD.
std::string valid_text(std::string_view bytes);
/// Valid UTF-8 on one line: broken bytes and control characters become U+FFFD.
std::string clean_text(std::string_view bytes);
/// How many letters `clean_text` gives.
size_t letter_count(std::string_view bytes);
/// `clean_text`, cut to this many letters with an ellipsis. At least 4.
std::string shortened(std::string_view bytes, size_t most_letters);

/// Escapes text for the content or an attribute of an HTML or SVG element.
std::string markup_text(std::string_view bytes);
/// A CSV field, quoted if need be. Text that a spreadsheet would take for a formula gains an
/// apostrophe.
std::string csv_field(std::string_view bytes);

/// Rounds a result that a program will read.
double to_six_decimals(double value);
/// About four significant digits, and never an exponent.
std::string short_number(double value);

}  // namespace pf::compiler
