#include "compiler/import/level/tiled/project.hpp"

#include <algorithm>
#include <set>

namespace pf::compiler::tiled {
namespace {

namespace fs = std::filesystem;

/// Sorted, so that the choice among several is the same on every machine.
std::set<fs::path> projects_in(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    if (lower_extension(entry->path()) == ".tiled-project" && entry->is_regular_file(error)) {
      files.insert(entry->path());
    }
  }
  return files;
}

bool holds_map(const Document& project, const fs::path& map_folder) {
  const auto holds = [&](const Node& folder) {
    const fs::path way =
        map_folder.lexically_relative(named_by(project.file(), folder.value).lexically_normal());
    return !way.empty() && *way.begin() != "..";
  };
  return project.file().parent_path() == map_folder ||
         std::ranges::any_of(project.root().list("folders"), holds);
}

}  // namespace

Project::Project(const fs::path& map, SourceFiles& sources) {
  const fs::path map_folder = absolute(map).lexically_normal().parent_path();
  for (fs::path folder = map_folder;; folder = folder.parent_path()) {
    for (const fs::path& file : projects_in(folder)) {
      if (!holds_map(document_.emplace(file, sources), map_folder)) continue;
      for (const Node& type : document_->root().list("propertyTypes")) {
        types_[type.text("name")] = &type;
      }
      return;
    }
    if (!folder.has_relative_path()) return;
  }
}

const Node* Project::custom_type(const std::string& name) const {
  const auto found = types_.find(name);
  return name.empty() || found == types_.end() ? nullptr : found->second;
}

std::string Project::note() const {
  return document_ && !types_.empty() ? "classes and enums: " + document_->file().string() : "";
}

}  // namespace pf::compiler::tiled
