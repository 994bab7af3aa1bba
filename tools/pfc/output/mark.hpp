// Pictures, maps and scenarios have no place in their formats that says who wrote them. So pfc
// marks each one that it writes, in an attribute of the file. The mark holds a checksum,
// which an edit spoils. A copy, a checkout or a file system without such attributes has no mark,
// and such a file counts as someone else's, which is the safe way to be wrong.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace pf::cli {

struct Mark {
  uint64_t content = 0;     ///< A checksum of the bytes that pfc wrote.
  uint64_t origin = 0;      ///< A checksum of the path that they were converted from, or zero.
  uint64_t built_from = 0;  ///< Nonzero once `pfc build` has read the file as a source.
};

std::optional<Mark> read_mark(const std::filesystem::path& file);
/// Leaves the file's bytes and modification time alone. A failure only leaves it unmarked.
void write_mark(const std::filesystem::path& file, const Mark& mark);

/// If pfc wrote `file`, records that it has since become the source of an artifact.
void mark_built_from(const std::filesystem::path& file);

}  // namespace pf::cli
