#include "tools/pfc/query/answer.hpp"

#include <fmt/compile.h>

#include <charconv>
#include <cmath>

namespace pf::cli {

Answer& Answer::begin(Status status) {
  out_.clear();
  fmt::format_to(fmt::appender(out_), fmt::runtime(json_ ? R"({{"status":"{}")" : "{}"),
                 pf_status_name(status));
  return *this;
}

Answer& Answer::operator[](std::string_view name) {
  fmt::format_to(fmt::appender(out_), fmt::runtime(json_ ? R"(,"{}":)" : "  {} "), name);
  return *this;
}

Answer& Answer::operator<<(double number) {
  if (std::isinf(number)) {
    out_.append(std::string_view(json_ ? "null" : "-"));
  } else {
    fmt::format_to(fmt::appender(out_), FMT_COMPILE("{}"),
                   number == std::floor(number) ? number : std::round(number * 1e6) / 1e6);
  }
  return *this;
}

Answer& Answer::operator<<(size_t index) {
  out_.append(fmt::string_view(fmt::format_int(index).c_str()));
  return *this;
}

// Every cell of a long path passes through here, so it writes in place.
Answer& Answer::operator<<(Cell cell) {
  constexpr size_t kLongest = 32;
  out_.reserve(out_.size() + kLongest);
  char* next = out_.end();
  if (json_) *next++ = '[';
  next = std::to_chars(next, next + 11, cell.x).ptr;
  *next++ = ',';
  next = std::to_chars(next, next + 11, cell.y).ptr;
  if (json_) *next++ = ']';
  out_.resize(next - out_.data());
  return *this;
}

Answer& Answer::operator<<(Position position) {
  if (json_) out_.push_back('[');
  fmt::format_to(fmt::appender(out_), FMT_COMPILE("{},{}"), position.x, position.y);
  if (with_heights_) fmt::format_to(fmt::appender(out_), FMT_COMPILE(",{}"), position.height);
  if (json_) out_.push_back(']');
  return *this;
}

Answer& Answer::operator<<(pf_link_use use) {
  fmt::format_to(fmt::appender(out_), fmt::runtime(json_ ? R"({{"link":{},"point":{}}})" : "{}@{}"),
                 use.link, use.point);
  return *this;
}

void Answer::print() {
  out_.append(std::string_view(json_ ? "}\n" : "\n"));
  fmt::print("{}", std::string_view(out_.data(), out_.size()));
}

}  // namespace pf::cli
