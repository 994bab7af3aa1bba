#include "tools/pfc/output/save.hpp"

#include <fmt/format.h>

#include "pf/compiler/compile.hpp"
#include "tools/pfc/platform/platform.hpp"

namespace pf::cli {
namespace {

/// The standard stream that `file` is open as, if any.
std::FILE* standard_stream(const std::filesystem::path& file) {
  for (std::FILE* stream : {stdout, stderr}) {
    if (is_open_as(file, stream)) return stream;
  }
  return nullptr;
}

}  // namespace

void save(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  run_uninterrupted([&] { compiler::replace_file(file, bytes); });
}

bool is_stream(const std::filesystem::path& file) {
  return is_device(file) || standard_stream(file) != nullptr;
}

void write_to_stream(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  // Opening /dev/stdout again would empty a log that the shell is appending to.
  std::FILE* standard = standard_stream(file);
  std::FILE* out = standard != nullptr ? standard : std::fopen(file.string().c_str(), "wb");
  const bool written = out != nullptr &&
                       std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size() &&
                       std::fflush(out) == 0;
  const std::string cause = std::generic_category().message(errno);
  if (out != nullptr && out != standard) std::fclose(out);
  if (!written) throw compiler::Error(fmt::format("cannot write {}: {}", file.string(), cause));
}

}  // namespace pf::cli
