#pragma once

#include <fmt/core.h>

#include "compiler/import/scene/gltf/tinygltf.hpp"
#include "compiler/import/source_files.hpp"

namespace pf::compiler {

/// A parsed glTF file. tinygltf checks few of a file's numbers, so they are all read through this,
/// which throws InputError for one that is out of range.
class GltfModel {
 public:
  GltfModel(std::filesystem::path file, SourceFiles& files);

  const tinygltf::Model* operator->() const { return &model_; }

  template <class Item>
  const Item& item(const std::vector<Item>& list, int number, std::string_view kind) const {
    if (number < 0 || number >= std::ssize(list)) {
      damaged(fmt::format("it refers to {} {}, but has {} of them", kind, number, list.size()));
    }
    return list[number];
  }

  /// How many elements an accessor has.
  size_t count(int accessor) const;
  /// All of an accessor's numbers, which must come in elements of `width`.
  std::vector<double> numbers(int accessor, size_t width) const;

  [[noreturn]] void damaged(const std::string& cause) const;

 private:
  struct Layout {
    int view;
    size_t offset, count, width;
    int component;
    bool normalized;
  };
  void refuse_unknown_extensions() const;
  std::vector<double> read(const Layout& layout) const;

  std::filesystem::path file_;
  tinygltf::Model model_;
};

}  // namespace pf::compiler
