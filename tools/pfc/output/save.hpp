// The ways to put bytes in a file. Commands reach them through OutputGuard.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace pf::cli {

/// Replaces a file whole. Ctrl-C waits for that, so no temporary file is left behind.
void save(const std::filesystem::path& file, std::span<const uint8_t> bytes);

/// Whether this is a pipe, a terminal or the like, or a name for standard output or error. A stream
/// is written to, and never replaced.
bool is_stream(const std::filesystem::path& file);
void write_to_stream(const std::filesystem::path& file, std::span<const uint8_t> bytes);

}  // namespace pf::cli
