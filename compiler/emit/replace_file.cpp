#include "compiler/emit/replace_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "pf/compiler/compile.hpp"

namespace pf::compiler {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& file, const std::string& cause) {
  throw Error(fmt::format("cannot write {}: {}", file.string(), cause));
}

}  // namespace

std::filesystem::path file_to_replace(const std::filesystem::path& file) {
  std::error_code error;
  // weakly_canonical stops at a link whose target is missing.
  std::filesystem::path target = weakly_canonical(absolute(file), error);
  constexpr int kMostLinks = 40;
  for (int links = 0; !error && is_symlink(target); ++links) {
    target = weakly_canonical(target.parent_path() / read_symlink(target), error);
    if (links == kMostLinks) error = make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  if (error) fail_to_write(file, error.message());
  return target;
}

void replace_file(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  const std::filesystem::path target = file_to_replace(file);
  if (exists(target) && !is_regular_file(target)) fail_to_write(file, "it is not a regular file");

  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".pfc-{:08x}.tmp", std::random_device()());
  std::FILE* out = std::fopen(draft.c_str(), "wbx");
  if (out == nullptr) fail_to_write(file, std::generic_category().message(errno));
  const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, out) == 1) &&
                       std::fflush(out) == 0 && fsync(fileno(out)) == 0;
  std::error_code error;
  if (!written) error.assign(errno, std::generic_category());
  if (std::fclose(out) != 0 && written) error.assign(errno, std::generic_category());
  if (!error) std::filesystem::rename(draft, target, error);
  if (!error) return;
  std::remove(draft.c_str());
  fail_to_write(file, error.message());
}

}  // namespace pf::compiler
