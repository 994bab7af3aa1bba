#include "tools/pfc/query/answer.hpp"

#include <fmt/compile.h>

#include <charconv>
#include <cmath>

#include "tools/draw/text.hpp"

namespace pf::cli {

Answer& Answer::begin(Status status) {
  if (json_) {
    json_->clear();
    json_->begin_object();
    json_->key("status").text(pf_status_name(status));
  } else {
    text_.clear();
    text_.append(std::string_view(pf_status_name(status)));
  }
  return *this;
}

Answer& Answer::operator[](std::string_view name) {
  if (json_) {
    json_->key(name);
  } else {
    fmt::format_to(fmt::appender(text_), "  {} ", name);
  }
  return *this;
}

Answer& Answer::operator<<(double number) {
  if (json_) {
    json_->number(compiler::to_six_decimals(number));
  } else if (std::isinf(number)) {
    text_.push_back('-');
  } else {
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), compiler::to_six_decimals(number));
  }
  return *this;
}

Answer& Answer::operator<<(size_t index) {
  if (json_) {
    json_->integer(index);
  } else {
    text_.append(fmt::string_view(fmt::format_int(index).c_str()));
  }
  return *this;
}

Answer& Answer::operator<<(Cell cell) {
  if (json_) {
    json_->pair(cell.x, cell.y);
    return *this;
  }
  // Every cell of a long path passes through here, so it writes in place.
  constexpr size_t kLongest = 32;
  text_.reserve(text_.size() + kLongest);
  char* next = std::to_chars(text_.end(), text_.end() + 11, cell.x).ptr;
  *next++ = ',';
  next = std::to_chars(next, next + 11, cell.y).ptr;
  text_.resize(next - text_.data());
  return *this;
}

Answer& Answer::operator<<(Position position) {
  if (json_) {
    json_->begin_array();
    json_->number(position.x);
    json_->number(position.y);
    if (with_heights_) json_->number(position.height);
    json_->end_array();
  } else {
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("{},{}"), position.x, position.y);
    if (with_heights_) fmt::format_to(fmt::appender(text_), FMT_COMPILE(",{}"), position.height);
  }
  return *this;
}

Answer& Answer::operator<<(pf_link_use use) {
  if (json_) {
    json_->begin_object();
    json_->key("link").integer(use.link);
    json_->key("point").integer(use.point);
    json_->end_object();
  } else {
    fmt::format_to(fmt::appender(text_), "{}@{}", use.link, use.point);
  }
  return *this;
}

Answer& Answer::operator<<(const NamedCrossing& crossing) {
  const auto& [where, area] = crossing;
  if (json_) {
    json_->begin_object();
    json_->key("material").text(area.material);
    json_->key("object").text(area.object);
    json_->key("point").integer(where.point);
    json_->key("at");
  } else {
    fmt::format_to(fmt::appender(text_), "{:?}/{:?}@", std::string_view(area.material),
                   std::string_view(area.object));
  }
  *this << where.position;
  if (json_) json_->end_object();
  return *this;
}

void Answer::print() {
  if (json_) json_->end_object();
  fmt::print("{}\n", json_ ? json_->written() : std::string_view(text_.data(), text_.size()));
}

}  // namespace pf::cli
