// One tree for XML and JSON, so that a format saved as either is read by one piece of code.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/source_files.hpp"

namespace pf::compiler {

class Document;
class TreeBuilder;

/// An XML element or attribute, or a JSON value. A JSON null is left out.
/// The getters take a child's name, and throw InputError with its line.
struct Node {
  const Document* document = nullptr;
  size_t offset = 0;
  std::string name;  ///< Empty in a JSON array.
  std::string value;
  std::vector<Node> children;
  /// The cells of a layer, or a list of tile ids. As children they would take 30 times the memory.
  std::vector<uint32_t> numbers;

  const Node* find(std::string_view child) const;
  /// The item of the list `child` whose `field` has this value, or null.
  const Node* find_item(std::string_view child, std::string_view field,
                        std::string_view wanted) const;
  const Node& at(std::string_view child) const;
  /// These two are empty if the child is missing.
  std::span<const Node> list(std::string_view child) const;
  std::string text(std::string_view child) const;
  /// True for `true`, `1` and an empty element.
  bool flag(std::string_view child) const;
  int32_t integer(std::string_view child, int32_t least, int32_t most) const;
  double real(std::string_view child, double if_missing = 0) const;

  /// Reads `number`, a part of this node's value, as a measure in pixels.
  double parse_real(std::string_view number) const;
  /// The existing file that this node's value names.
  std::filesystem::path named_file() const;
  [[noreturn]] void fail(const std::string& cause) const;
};

class Document {
 public:
  /// A head holds what stands in the first bytes of the file, and perhaps an empty root.
  enum class Part : uint8_t { kWhole, kHead };

  Document(std::filesystem::path file, SourceFiles& sources, Part part = Part::kWhole);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const Node& root() const { return top_.children.front(); }
  const std::filesystem::path& file() const { return file_; }
  [[noreturn]] void fail(size_t offset, const std::string& cause) const;

 private:
  void parse(TreeBuilder& builder) const;

  std::filesystem::path file_;
  std::string text_;
  Node top_;
};

}  // namespace pf::compiler
