#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "pf/compiler/compile.hpp"

namespace pf::compiler {

void replace_file(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  const auto fail = [&](const std::string& cause) {
    throw Error(fmt::format("cannot write {}: {}", file.string(), cause));
  };
  std::error_code error;
  // A link to the target stays a link.
  const std::filesystem::path target = std::filesystem::weakly_canonical(file, error);
  if (error) fail(error.message());
  if (exists(target) && !is_regular_file(target)) fail("it is not a regular file");

  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".pfc-{:08x}.tmp", std::random_device()());
  std::FILE* out = std::fopen(draft.c_str(), "wbx");
  if (out == nullptr) fail(std::generic_category().message(errno));
  const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, out) == 1) &&
                       std::fflush(out) == 0 && fsync(fileno(out)) == 0;
  if (!written) error.assign(errno, std::generic_category());
  if (std::fclose(out) != 0 && written) error.assign(errno, std::generic_category());
  if (!error) std::filesystem::rename(draft, target, error);
  if (!error) return;
  std::remove(draft.c_str());
  fail(error.message());
}

}  // namespace pf::compiler
