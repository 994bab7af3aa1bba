// tinygltf does not say what is wrong with JSON, and follows any nesting until the stack runs out.
// It also skips a property of the wrong type without a word, which would move or drop a mesh, and
// takes 1.0 for the wrong type where the format allows it as an index. So this pass comes first.
#include "compiler/import/scene/gltf/prepare_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "compiler/base/rapidjson.hpp"
#include "compiler/import/level/labels.hpp"
#include "compiler/import/limits.hpp"

namespace pf::compiler {
namespace {

bool holds_integers(std::string_view key) {
  return key == "TRANSLATION" || key == "ROTATION" || key == "SCALE" ||
         is_one_of(key, {"scene", "nodes", "children", "mesh", "skin", "material", "mode",
                         "indices", "position", "count", "componenttype", "buffer", "bufferview",
                         "byteoffset", "bytelength", "bytestride"});
}

bool holds_reals(std::string_view key) {
  return is_one_of(key, {"matrix", "translation", "rotation", "scale", "weights"});
}

// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
class NumberChecker : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, NumberChecker> {
 public:
  NumberChecker(std::span<char> json, const rapidjson::MemoryStream& stream)
      : json_(json), stream_(stream) {}

  const std::string& fault() const { return fault_; }

  bool Key(const char* text, size_t size, bool /*copy*/) {
    open_.back().key.assign(text, size);
    return true;
  }
  bool StartObject() { return open(false); }
  bool StartArray() { return open(true); }
  bool EndObject(size_t /*members*/) {
    open_.pop_back();
    return true;
  }
  bool EndArray(size_t items) { return EndObject(items); }

  // In place of a whole property, it means none. In a list it is how JavaScript writes NaN.
  bool Null() { return !open_.back().is_array || refuse_for_numbers(); }
  bool Bool(bool /*value*/) { return refuse_for_numbers(); }
  bool String(const char* /*text*/, size_t /*size*/, bool /*copy*/) { return refuse_for_numbers(); }
  bool Double(double value) {
    if (!holds_integers(key())) return true;
    const std::string_view before(json_.data(), stream_.Tell());
    const std::span<char> text =
        json_.first(before.size()).subspan(before.find_last_not_of("+-.0123456789eE") + 1);
    const std::string whole = fmt::format("{:<{}.0f}", value, text.size());
    if (value != std::floor(value) || whole.size() > text.size()) return refuse("a whole number");
    std::ranges::copy(whole, text.begin());
    return true;
  }

 private:
  struct Scope {
    std::string key;  ///< An array has that of the property which holds it.
    bool is_array;
    bool is_foreign;  ///< It holds an application's own data, or an extension that is not read.
  };

  std::string_view key() const {
    return open_.back().is_foreign ? std::string_view() : open_.back().key;
  }

  bool open(bool is_array) {
    const Scope& outer = open_.back();
    const bool is_foreign = outer.key != "EXT_mesh_gpu_instancing" &&
                            (outer.is_foreign || is_one_of(outer.key, {"extras", "extensions"}));
    open_.push_back({is_array ? outer.key : "", is_array, is_foreign});
    if (open_.size() > kMaxNesting + 1)
      fault_ = fmt::format("its JSON nests over {} deep", kMaxNesting);
    return fault_.empty();
  }

  bool refuse_for_numbers() {
    return !(holds_integers(key()) || holds_reals(key())) || refuse("a number");
  }

  bool refuse(const char* wanted) {
    fault_ = fmt::format("\"{}\" on line {} needs {}", key(),
                         1 + std::ranges::count(json_.first(stream_.Tell()), '\n'), wanted);
    return false;
  }

  std::span<char> json_;
  const rapidjson::MemoryStream& stream_;
  std::vector<Scope> open_{1};
  std::string fault_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

std::string prepare_gltf_json(std::span<char> json) {
  rapidjson::MemoryStream stream(json.data(), json.size());
  NumberChecker checker(json, stream);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse(stream, checker);
  if (!result.IsError() || !checker.fault().empty()) return checker.fault();
  if (result.Offset() >= json.size()) return json.empty() ? "it is empty" : "it is cut short";
  return fmt::format("bad JSON on line {} ({})",
                     1 + std::ranges::count(json.first(result.Offset()), '\n'),
                     GetParseError_En(result.Code()));
}

}  // namespace pf::compiler
