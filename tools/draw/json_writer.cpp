#include "tools/draw/json_writer.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compiler/base/rapidjson.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {

struct JsonWriter::State {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> writer{buffer};

  // RapidJSON's own digits are not always the fewest, and would write a cost of 2 as 2.0.
  void add_number(double value, const std::string& digits) {
    if (std::isfinite(value)) {
      writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
    } else {
      writer.Null();
    }
  }
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) {}
JsonWriter::~JsonWriter() = default;

void JsonWriter::begin_object() { state_->writer.StartObject(); }
void JsonWriter::end_object() { state_->writer.EndObject(); }
void JsonWriter::begin_array() { state_->writer.StartArray(); }
void JsonWriter::end_array() { state_->writer.EndArray(); }

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  return *this;
}

void JsonWriter::text(std::string_view bytes) {
  const std::string valid = valid_text(bytes);
  state_->writer.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
}

void JsonWriter::boolean(bool value) { state_->writer.Bool(value); }
void JsonWriter::add_integer(int64_t value) { state_->writer.Int64(value); }
void JsonWriter::number(double value) { state_->add_number(value, fmt::to_string(value)); }

void JsonWriter::number(double value, int decimals) {
  state_->add_number(value, fmt::format("{:.{}f}", value, decimals));
}

void JsonWriter::pair(int32_t x, int32_t y) {
  state_->writer.StartArray();
  state_->writer.Int(x);
  state_->writer.Int(y);
  state_->writer.EndArray();
}

std::string_view JsonWriter::written() const {
  return {state_->buffer.GetString(), state_->buffer.GetSize()};
}

void JsonWriter::clear() {
  state_->buffer.Clear();
  state_->writer.Reset(state_->buffer);
}

}  // namespace pf::compiler
