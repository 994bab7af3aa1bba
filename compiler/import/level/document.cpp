#include "compiler/import/level/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/import/level/tree_builder.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {

const Node* Node::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &Node::name);
  return found == children.end() ? nullptr : &*found;
}

const Node* Node::find_item(std::string_view child, std::string_view field,
                            std::string_view wanted) const {
  const std::span<const Node> items = list(child);
  const auto found =
      std::ranges::find(items, wanted, [&](const Node& item) { return item.text(field); });
  return found == items.end() ? nullptr : &*found;
}

const Node& Node::at(std::string_view child) const {
  const Node* found = find(child);
  if (found == nullptr) fail(fmt::format("\"{}\" is missing here", child));
  return *found;
}

std::span<const Node> Node::list(std::string_view child) const {
  const Node* found = find(child);
  return found == nullptr ? std::span<const Node>() : found->children;
}

std::string Node::text(std::string_view child) const {
  const Node* found = find(child);
  return found == nullptr ? std::string() : found->value;
}

bool Node::flag(std::string_view child) const {
  const Node* found = find(child);
  return found != nullptr && found->value != "false" && found->value != "0";
}

int32_t Node::integer(std::string_view child, int32_t least, int32_t most) const {
  const Node& found = at(child);
  int32_t number = 0;
  if (!parse_number(found.value, number) || number < least || number > most) {
    found.fail(not_in_range(child, least, most, found.value));
  }
  return number;
}

double Node::real(std::string_view child, double if_missing) const {
  const Node* found = find(child);
  return found == nullptr ? if_missing : found->parse_real(found->value);
}

double Node::parse_real(std::string_view number) const {
  double parsed = 0;
  if (!parse_number(number, parsed) || !(std::abs(parsed) <= kMaxLevelCoordinate)) {
    fail(fmt::format("{} must be a number within {} of zero, but is {}", name, kMaxLevelCoordinate,
                     excerpt(number)));
  }
  return parsed;
}

std::filesystem::path Node::named_file() const {
  std::filesystem::path file = named_by(document->file(), value);
  std::error_code error;
  if (!is_regular_file(file, error)) {
    fail(fmt::format("it needs {}, which is missing; put that file there or correct the path",
                     file.string()));
  }
  return file;
}

void Node::fail(const std::string& cause) const { document->fail(offset, cause); }

Document::Document(std::filesystem::path file, SourceFiles& sources, Part part)
    : file_(std::move(file)),
      text_(sources.read_text(file_, part == Part::kHead ? SourceFiles::kHeadBytes : SIZE_MAX)),
      top_{.document = this} {
  TreeBuilder builder(top_);
  try {
    parse(builder);
  } catch (const InputError&) {
    // Any other fault in a head may come from the cut.
    if (part == Part::kWhole || builder.is_too_deep()) throw;
  }
  if (top_.children.empty()) top_.children.push_back({.document = this});
}

void Document::parse(TreeBuilder& builder) const {
  const size_t start = text_.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) fail(0, "the file is empty");
  if (text_[start] == '<') {
    parse_xml(text_, start, builder);
  } else if (text_[start] == '{' || text_[start] == '/') {
    parse_json(text_, builder);
  } else {
    fail(start, "expected XML or a JSON object, but found " +
                    excerpt(std::string_view(text_).substr(start)));
  }
}

void Document::fail(size_t offset, const std::string& cause) const {
  const std::string_view before = std::string_view(text_).substr(0, offset);
  const auto breaks = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  throw InputError(file_, breaks + 1, cause);
}

}  // namespace pf::compiler
