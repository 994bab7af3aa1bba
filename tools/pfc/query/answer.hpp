#pragma once

#include <fmt/format.h>

#include "pf/pf.hpp"

namespace pf::cli {

/// One line of output: a JSON object, or the same fields as text.
class Answer {
 public:
  Answer(bool json, bool with_heights) : json_(json), with_heights_(with_heights) {}

  Answer& begin(Status status);
  /// Starts a field.
  Answer& operator[](std::string_view name);
  /// Numbers have up to six decimals, and an infinite one is null.
  Answer& operator<<(double number);
  Answer& operator<<(size_t index);
  Answer& operator<<(Node node) { return *this << size_t{node}; }
  Answer& operator<<(Cell cell);
  Answer& operator<<(Position position);
  Answer& operator<<(pf_link_use use);
  template <class Item>
  Answer& operator<<(std::span<Item> items) {
    if (json_) out_.push_back('[');
    for (const Item& item : items) {
      if (&item != items.data()) out_.push_back(json_ ? ',' : ' ');
      *this << item;
    }
    if (json_) out_.push_back(']');
    return *this;
  }
  void print();

 private:
  bool json_;
  bool with_heights_;
  fmt::memory_buffer out_;
};

}  // namespace pf::cli
