#pragma once

#include <span>
#include <string>

#include "compiler/import/level/labels.hpp"
#include "compiler/import/level/tiled/project.hpp"

namespace pf::compiler::tiled {

/// The class and the custom properties of a layer, a tile or an object.
class Traits {
 public:
  /// Lays the class and properties of `owner` over what is here, as an instance does with its
  /// template.
  void add(const Node& owner, const Project& project);
  /// The same for the children of a `properties` node.
  void add_properties(std::span<const Node> list, const Project& project);
  /// Takes from a layer or group whatever is not set here.
  void inherit(const Traits& outer);

  /// What selectors see. A class's default gives way to any value that someone has set, and the
  /// class itself is one more value of `type`.
  Properties properties() const;

 private:
  std::string class_name_;
  Properties defaults_;
  Properties set_;
};

}  // namespace pf::compiler::tiled
