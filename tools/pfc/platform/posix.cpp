#include "tools/pfc/platform/platform.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>

namespace pf::cli {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

// A file size limit then fails the write, which cleans up, instead of killing the process.
void prepare_process() { std::signal(SIGXFSZ, SIG_IGN); }

void run_uninterrupted(const std::function<void()>& work) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const HoldSignals hold;
  work();
}

std::vector<std::string> expand_wildcards(const std::string& word) { return {word}; }

std::string comparable_name(const fs::path& file) { return file.string(); }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

bool is_device(const fs::path& file) {
  std::error_code missing;
  const fs::file_status kind = status(file, missing);
  return is_fifo(kind) || is_character_file(kind);
}

bool is_open_as(const fs::path& file, std::FILE* stream) {
  struct stat named{};
  struct stat opened{};
  return stat(file.c_str(), &named) == 0 && fstat(fileno(stream), &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

void touch(const fs::path& file) {
  std::error_code ignored;
  last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

bool is_newer(const fs::path& file, const fs::path& other) {
  return last_write_time(file) > last_write_time(other);
}

bool read_attribute(const fs::path& file, const std::string& name, std::span<std::byte> value) {
  const std::string key = "user." + name;
#ifdef __APPLE__
  return getxattr(file.c_str(), key.c_str(), value.data(), value.size(), 0, 0) == std::ssize(value);
#else
  return getxattr(file.c_str(), key.c_str(), value.data(), value.size()) == std::ssize(value);
#endif
}

void write_attribute(const fs::path& file, const std::string& name,
                     std::span<const std::byte> value) {
  const std::string key = "user." + name;
#ifdef __APPLE__
  setxattr(file.c_str(), key.c_str(), value.data(), value.size(), 0, 0);
#else
  setxattr(file.c_str(), key.c_str(), value.data(), value.size(), 0);
#endif
}

}  // namespace pf::cli
#endif
