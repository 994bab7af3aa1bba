#include "tools/pfc/output/save.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <array>
#include <csignal>
#include <mutex>

#include "pf/compiler/compile.hpp"

namespace pf::cli {
namespace {

volatile std::sig_atomic_t held_signal = 0;

/// Puts off the signals that would end pfc until this is destroyed.
class HoldSignals {
 public:
  HoldSignals() {
    for (size_t index = 0; index < kSignals.size(); ++index) {
      handlers_[index] = std::signal(kSignals[index], [](int signal) { held_signal = signal; });
    }
  }
  ~HoldSignals() {
    for (size_t index = 0; index < kSignals.size(); ++index)
      std::signal(kSignals[index], handlers_[index]);
    if (held_signal != 0) std::raise(held_signal);
  }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), kSignals.size()> handlers_{};
};

/// The standard stream that `file` is open as, if any.
std::FILE* standard_stream(const std::filesystem::path& file) {
  for (std::FILE* stream : {stdout, stderr}) {
    struct stat named{};
    struct stat opened{};
    if (stat(file.c_str(), &named) == 0 && fstat(fileno(stream), &opened) == 0 &&
        named.st_dev == opened.st_dev && named.st_ino == opened.st_ino) {
      return stream;
    }
  }
  return nullptr;
}

}  // namespace

void save(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const HoldSignals hold;
  compiler::replace_file(file, bytes);
}

bool is_stream(const std::filesystem::path& file) {
  std::error_code missing;
  const std::filesystem::file_status kind = status(file, missing);
  return is_fifo(kind) || is_character_file(kind) || standard_stream(file) != nullptr;
}

void write_to_stream(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  // Opening /dev/stdout again would empty a log that the shell is appending to.
  std::FILE* standard = standard_stream(file);
  std::FILE* out = standard != nullptr ? standard : std::fopen(file.c_str(), "wb");
  const bool written = out != nullptr &&
                       std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size() &&
                       std::fflush(out) == 0;
  const std::string cause = std::generic_category().message(errno);
  if (out != nullptr && out != standard) std::fclose(out);
  if (!written) throw compiler::Error(fmt::format("cannot write {}: {}", file.string(), cause));
}

void touch(const std::filesystem::path& file) {
  std::error_code ignored;  // A read-only file is still up to date.
  last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
}

}  // namespace pf::cli
