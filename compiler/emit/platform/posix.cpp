#include "compiler/emit/platform/files.hpp"

#ifndef _WIN32
#include <unistd.h>

#include <cstdio>

namespace pf::compiler {

namespace fs = std::filesystem;

fs::path resolve_links(const fs::path& file, std::error_code& error) {
  // weakly_canonical stops at a link whose target is missing.
  fs::path target = weakly_canonical(absolute(file), error);
  constexpr int kMostLinks = 40;
  for (int links = 0; !error && is_symlink(target); ++links) {
    target = weakly_canonical(target.parent_path() / read_symlink(target), error);
    if (links == kMostLinks) error = make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  return target;
}

std::error_code write_new_file(const fs::path& file, std::span<const uint8_t> bytes) {
  std::FILE* out = std::fopen(file.c_str(), "wbx");
  if (out == nullptr) return {errno, std::generic_category()};
  const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, out) == 1) &&
                       std::fflush(out) == 0 && fsync(fileno(out)) == 0;
  std::error_code error;
  if (!written) error.assign(errno, std::generic_category());
  if (std::fclose(out) != 0 && written) error.assign(errno, std::generic_category());
  if (error) std::remove(file.c_str());
  return error;
}

std::error_code rename_over(const fs::path& draft, const fs::path& target) {
  std::error_code error;
  rename(draft, target, error);
  return error;
}

}  // namespace pf::compiler
#endif
