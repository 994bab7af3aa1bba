#include <expat.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <string_view>

#include "compiler/import/level/tree_builder.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kPieceBytes = 1 << 20;

class XmlParser {
 public:
  XmlParser(std::string_view text, size_t start, TreeBuilder& builder)
      : text_(text), start_(start), builder_(builder) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), call<&XmlParser::open>, call<&XmlParser::close>);
    XML_SetCharacterDataHandler(parser_.get(), call<&XmlParser::add_text>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), call<&XmlParser::check_doctype>);
  }

  void parse() {
    for (size_t at = start_; at < text_.size(); at += kPieceBytes) {
      const std::string_view piece = text_.substr(at, kPieceBytes);
      const XML_Status status = XML_Parse(parser_.get(), &text_[at], static_cast<int>(piece.size()),
                                          at + piece.size() == text_.size());
      if (failure_) std::rethrow_exception(failure_);
      if (status == XML_STATUS_OK) continue;
      const XML_Error error = XML_GetErrorCode(parser_.get());
      fail(std::string("bad XML: ") +
           (error == XML_ERROR_NO_ELEMENTS ? "the file is cut short" : XML_ErrorString(error)));
    }
  }

 private:
  /// Carries an exception round Expat, which is C.
  template <auto Method, class... Arguments>
  static void call(void* user, Arguments... arguments) {
    XmlParser& self = *static_cast<XmlParser*>(user);
    try {
      if (!self.failure_) (self.*Method)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  /// Tiled's oldest encoding has an element for each cell. These become `numbers`.
  bool is_cell(std::string_view name) {
    const std::string_view parent = builder_.current().name;
    return name == "tile" && (parent == "data" || parent == "chunk");
  }

  void add_cell(const char** attributes) {
    uint32_t gid = 0;
    for (; *attributes != nullptr; attributes += 2) {
      if (std::string_view(attributes[0]) == "gid" && !parse_number(attributes[1], gid)) {
        fail(not_in_range("gid", 0, UINT32_MAX, attributes[1]));
      }
    }
    builder_.current().numbers.push_back(gid);
  }

  void open(const char* name, const char** attributes) {
    if (in_cell_) fail("a cell's <tile> must be empty");
    in_cell_ = is_cell(name);
    if (in_cell_) return add_cell(attributes);
    builder_.open(offset(), name);
    for (; *attributes != nullptr; attributes += 2) {
      builder_.add(offset(), attributes[0], attributes[1]);
    }
  }

  void close(const char* /*name*/) {
    if (!std::exchange(in_cell_, false)) builder_.close();
  }

  void add_text(const char* text, int size) {
    Node& node = builder_.current();
    if (!node.numbers.empty()) return;
    // Growing a layer's text step by step would copy it over and over.
    if (node.value.size() > kPieceBytes && node.value.size() + size > node.value.capacity()) {
      node.value.reserve(node.value.size() + std::min(text_.find('<', offset()), text_.size()) -
                         offset());
    }
    node.value.append(text, size);
  }

  void check_doctype(const char* /*name*/, const char* /*system*/, const char* /*id*/,
                     int has_definitions) {
    if (has_definitions != 0) fail("a DOCTYPE that defines entities is not supported; remove it");
  }

  size_t offset() const { return start_ + XML_GetCurrentByteIndex(parser_.get()); }
  [[noreturn]] void fail(const std::string& cause) { builder_.document().fail(offset(), cause); }

  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::string_view text_;
  size_t start_;
  TreeBuilder& builder_;
  bool in_cell_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void parse_xml(const std::string& text, size_t start, TreeBuilder& builder) {
  XmlParser(text, start, builder).parse();
}

}  // namespace pf::compiler
