#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace pf::compiler {

/// Importers read every file through this, so that a build knows all that it depends on.
class SourceFiles {
 public:
  /// Enough for any header, so that a file past a limit can be refused without reading it all.
  static constexpr size_t kHeadBytes = 1 << 16;

  std::ifstream open(const std::filesystem::path& file);
  std::string read_bytes(const std::filesystem::path& file, size_t most_bytes = SIZE_MAX);
  /// Reads UTF-8 text, without its byte-order mark.
  std::string read_text(const std::filesystem::path& file, size_t most_bytes = SIZE_MAX);

  const std::vector<std::filesystem::path>& paths() const { return paths_; }

 private:
  std::vector<std::filesystem::path> paths_;
};

/// The file that `owner` names by a path relative to itself, with either kind of slash.
std::filesystem::path named_by(const std::filesystem::path& owner, std::string_view name);

/// The extension with its dot, in lower case.
std::string lower_extension(const std::filesystem::path& file);

}  // namespace pf::compiler
