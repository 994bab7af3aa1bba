#include "compiler/emit/replace_file.hpp"

#include <fmt/format.h>

#include <random>

#include "compiler/emit/platform/files.hpp"
#include "pf/compiler/compile.hpp"

namespace pf::compiler {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& file, const std::string& cause) {
  throw Error(fmt::format("cannot write {}: {}", file.string(), cause));
}

}  // namespace

std::filesystem::path file_to_replace(const std::filesystem::path& file) {
  std::error_code error;
  std::filesystem::path target = resolve_links(file, error);
  if (error) fail_to_write(file, error.message());
  return target;
}

void replace_file(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  const std::filesystem::path target = file_to_replace(file);
  if (exists(target) && !is_regular_file(target)) fail_to_write(file, "it is not a regular file");

  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".pfc-{:08x}.tmp", std::random_device()());
  if (const std::error_code error = write_new_file(draft, bytes))
    fail_to_write(file, error.message());
  const std::error_code error = rename_over(draft, target);
  if (!error) return;
  std::error_code ignored;
  remove(draft, ignored);
  fail_to_write(file, error.message());
}

}  // namespace pf::compiler
