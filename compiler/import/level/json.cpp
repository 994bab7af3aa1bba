#include <fmt/format.h>

#include <cmath>

#include "compiler/base/rapidjson.hpp"
#include "compiler/import/level/tree_builder.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler {
namespace {

/// The arrays in which Tiled and LDtk keep a number for each cell or tile.
bool is_bulk_array(std::string_view name) {
  return name == "data" || name == "intGridCsv" || name == "tileIds";
}

/// RapidJSON works on a copy of its own streams, whose position handlers could not then see.
struct Stream : rapidjson::StringStream {
  using rapidjson::StringStream::StringStream;
};

// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(const Stream& stream, TreeBuilder& builder) : stream_(stream), builder_(builder) {}

  bool Key(const char* text, size_t size, bool /*copy*/) {
    key_.assign(text, size);
    return true;
  }
  bool Null() {
    key_.clear();
    return true;
  }
  bool Bool(bool value) { return add(value ? "true" : "false"); }
  // RapidJSON's own exact conversion goes wrong on numbers such as 0e99.
  bool RawNumber(const char* text, size_t size, bool /*copy*/) {
    const std::string_view number(text, size);
    int64_t whole = 0;
    if (parse_number(number, whole))
      return whole >= INT32_MIN && whole <= UINT32_MAX ? add_integer(whole) : add({text, size});
    double value = 0;
    if (!parse_number(number, value)) return add({text, size});
    const bool is_whole = value >= INT32_MIN && value <= UINT32_MAX && value == std::floor(value);
    return is_whole ? add_integer(static_cast<int64_t>(value)) : add(fmt::to_string(value));
  }
  bool String(const char* text, size_t size, bool /*copy*/) { return add({text, size}); }
  bool StartObject() {
    builder_.open(stream_.Tell(), std::exchange(key_, {}));
    return true;
  }
  bool EndObject(size_t /*members*/) {
    builder_.close();
    return true;
  }
  bool StartArray() { return StartObject(); }
  bool EndArray(size_t items) { return EndObject(items); }

 private:
  bool add(std::string value) {
    builder_.add(stream_.Tell(), std::exchange(key_, {}), std::move(value));
    return true;
  }
  bool add_integer(int64_t value) {
    Node& array = builder_.current();
    if (!key_.empty() || !is_bulk_array(array.name)) return add(fmt::to_string(value));
    array.numbers.push_back(static_cast<uint32_t>(value));
    return true;
  }

  const Stream& stream_;
  TreeBuilder& builder_;
  std::string key_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

void parse_json(const std::string& text, TreeBuilder& builder) {
  constexpr unsigned kFlags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                              rapidjson::kParseNumbersAsStringsFlag;
  Stream stream(text.c_str());
  Handler handler(stream, builder);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, handler);
  if (result.IsError()) {
    const bool at_end = result.Offset() >= text.size();
    builder.document().fail(result.Offset(),
                            fmt::format("bad JSON: {}", at_end ? "the file is cut short"
                                                               : GetParseError_En(result.Code())));
  }
}

}  // namespace pf::compiler
