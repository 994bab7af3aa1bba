#include "tools/draw/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "compiler/base/rapidjson.hpp"

namespace pf::compiler {
namespace {

bool starts_letter(char byte) { return (byte & 0xC0) != 0x80; }

bool is_shown(unsigned code) {
  return code >= 0x20 && (code < 0x7F || code >= 0xA0) && code != 0xFFFE && code != 0xFFFF;
}

std::string escaped(std::string_view bytes,
                    std::initializer_list<std::pair<char, std::string_view>> escapes) {
  std::string text;
  for (const char byte : clean_text(bytes)) {
    const auto* escape =
        std::ranges::find(escapes, byte, &std::pair<char, std::string_view>::first);
    text += escape != escapes.end() ? escape->second : std::string_view(&byte, 1);
  }
  return text;
}

std::string keeping_only(std::string_view bytes, bool (*is_kept)(unsigned code)) {
  std::string text;
  while (!bytes.empty()) {
    rapidjson::MemoryStream stream(bytes.data(), bytes.size());
    unsigned code = 0;
    const bool valid = rapidjson::UTF8<>::Decode(stream, &code);
    const size_t size = valid ? stream.Tell() : 1;
    text += valid && is_kept(code) ? bytes.substr(0, size) : "\xEF\xBF\xBD";
    bytes.remove_prefix(size);
  }
  return text;
}

}  // namespace

std::string valid_text(std::string_view bytes) {
  return keeping_only(bytes, [](unsigned /*code*/) { return true; });
}

std::string clean_text(std::string_view bytes) { return keeping_only(bytes, is_shown); }

size_t letter_count(std::string_view bytes) {
  return std::ranges::count_if(clean_text(bytes), starts_letter);
}

std::string shortened(std::string_view bytes, size_t most_letters) {
  std::string text = clean_text(bytes);
  if (letter_count(text) <= most_letters) return text;
  size_t letters = 0;
  text.erase(
      std::ranges::find_if(
          text, [&](char byte) { return starts_letter(byte) && ++letters > most_letters - 3; }),
      text.end());
  return text + "...";
}

std::string markup_text(std::string_view bytes) {
  return escaped(bytes,
                 {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

std::string csv_field(std::string_view bytes) {
  std::string text = escaped(bytes, {{'"', "\"\""}});
  const size_t first = text.find_first_not_of(' ');
  if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, "'");
  // Some spreadsheets separate fields with semicolons, so those are quoted too.
  return text.find_first_of(",;\"") == std::string::npos ? text : '"' + text + '"';
}

double to_six_decimals(double value) {
  return value == std::floor(value) ? value : std::round(value * 1e6) / 1e6;
}

std::string short_number(double value) {
  if (value == std::round(value)) return fmt::format("{:.0f}", value);
  const int decimals =
      std::clamp(3 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 3);
  return fmt::format("{:.{}f}", value, decimals);
}

}  // namespace pf::compiler
