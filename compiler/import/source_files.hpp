#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pf::compiler {

/// Importers read every file through this, so that a build knows all that it depends on.
class SourceFiles {
 public:
  std::string read_bytes(const std::filesystem::path& file);
  /// Reads UTF-8 text, without its byte-order mark.
  std::string read_text(const std::filesystem::path& file);

  const std::vector<std::filesystem::path>& paths() const { return paths_; }

 private:
  std::vector<std::filesystem::path> paths_;
};

/// The file that `owner` names by a path relative to itself, with either kind of slash.
std::filesystem::path named_by(const std::filesystem::path& owner, std::string_view name);

/// The extension with its dot, in lower case.
std::string lower_extension(const std::filesystem::path& file);

}  // namespace pf::compiler
