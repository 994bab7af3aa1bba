#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "compiler/import/level/document.hpp"

namespace pf::compiler::tiled {

/// The classes and enums of the `.tiled-project` that a map belongs to. Tiled saves only what
/// differs from a class's defaults, so the map alone does not hold all that the editor shows.
class Project {
 public:
  /// Takes the nearest project, in the map's folder or above it, whose folders hold the map.
  Project(const std::filesystem::path& map, SourceFiles& sources);

  /// The definition of a class or an enum, or null if there is none of that name.
  const Node* custom_type(const std::string& name) const;
  /// A line that tells the user which project was read. Empty if none defines a type.
  std::string note() const;

 private:
  std::optional<Document> document_;
  std::map<std::string, const Node*> types_;
};

}  // namespace pf::compiler::tiled
