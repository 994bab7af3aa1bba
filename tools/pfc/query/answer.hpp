#pragma once

#include <fmt/format.h>

#include <optional>

#include "pf/pf.hpp"
#include "tools/draw/json_writer.hpp"

namespace pf::cli {

struct NamedCrossing {
  pf_area_crossing crossing;
  pf_area area;
};

/// One line of output: a JSON object, or the same fields as text.
class Answer {
 public:
  Answer(bool json, bool with_heights) : with_heights_(with_heights) {
    if (json) json_.emplace();
  }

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
  Answer& operator<<(const NamedCrossing& crossing);
  template <class Item>
  Answer& operator<<(std::span<Item> items) {
    if (json_) json_->begin_array();
    for (const Item& item : items) {
      if (!json_ && &item != items.data()) text_.push_back(' ');
      *this << item;
    }
    if (json_) json_->end_array();
    return *this;
  }
  void print();

 private:
  std::optional<compiler::JsonWriter> json_;
  bool with_heights_;
  fmt::memory_buffer text_;
};

}  // namespace pf::cli
