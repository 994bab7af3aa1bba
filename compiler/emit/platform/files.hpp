// The steps of replacing a file that each operating system does in its own way.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace pf::compiler {

/// The absolute path with every symbolic link followed, even to a file that does not exist yet.
std::filesystem::path resolve_links(const std::filesystem::path& file, std::error_code& error);

/// Creates `file`, and returns once its bytes are on the disk. A failure leaves no new file.
std::error_code write_new_file(const std::filesystem::path& file, std::span<const uint8_t> bytes);

/// Gives `draft` the name `target`. A program that has the old target open keeps its old bytes.
std::error_code rename_over(const std::filesystem::path& draft,
                            const std::filesystem::path& target);

}  // namespace pf::compiler
