#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string_view>

namespace pf::compiler {

/// Writes one JSON value on one line. It keeps no tree, since a query may print millions of cells.
class JsonWriter {
 public:
  JsonWriter();
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter();

  void begin_object();
  void end_object();
  void begin_array();
  void end_array();
  /// Names the value that follows.
  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  void text(std::string_view bytes);
  void boolean(bool value);
  void integer(std::integral auto value) { add_integer(static_cast<int64_t>(value)); }
  /// With the fewest digits that read back as `value`. JSON has no infinity, so that is null.
  void number(double value);
  void number(double value, int decimals);
  /// `[x,y]`.
  void pair(int32_t x, int32_t y);

  /// Valid until the next call.
  std::string_view written() const;
  /// Starts a new value in the same memory.
  void clear();

 private:
  struct State;

  void add_integer(int64_t value);

  std::unique_ptr<State> state_;
};

}  // namespace pf::compiler
