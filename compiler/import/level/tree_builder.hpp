// Both parsers stream, so that deep nesting is refused at once and tiles take four bytes each.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compiler/import/level/document.hpp"
#include "compiler/import/limits.hpp"

namespace pf::compiler {

class TreeBuilder {
 public:
  explicit TreeBuilder(Node& top) : open_{&top} {}

  Node& current() { return *open_.back(); }
  const Document& document() { return *current().document; }
  bool is_too_deep() const { return open_.size() > kMaxNesting + 1; }

  Node& add(size_t offset, std::string name, std::string value = {}) {
    return current().children.emplace_back(
        Node{&document(), offset, std::move(name), std::move(value)});
  }

  void open(size_t offset, std::string name) {
    open_.push_back(&add(offset, std::move(name)));
    if (is_too_deep()) {
      document().fail(offset, "it nests deeper than the limit of " + std::to_string(kMaxNesting));
    }
  }

  void close() { open_.pop_back(); }

 private:
  std::vector<Node*> open_;
};

void parse_xml(const std::string& text, size_t start, TreeBuilder& builder);
void parse_json(const std::string& text, TreeBuilder& builder);

}  // namespace pf::compiler
