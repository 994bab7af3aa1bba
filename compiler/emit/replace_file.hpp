#pragma once

#include <filesystem>

namespace pf::compiler {

/// The absolute path at which `replace_file` would put `file`. Symbolic links are followed, even
/// to a file that does not exist yet, so that a link stays a link.
std::filesystem::path file_to_replace(const std::filesystem::path& file);

}  // namespace pf::compiler
