#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>

namespace pf::cli {

/// Standard error, shared by threads: whole lines, under one line of progress if it is a terminal.
class Console {
 public:
  ~Console();

  void say(std::string_view line);
  /// Stays quiet until the work has taken a noticeable time.
  void progress(std::string_view stage, int percent);

 private:
  void clear();

  std::mutex mutex_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool showing_ = false;
};

/// Throws if writing `output` would destroy one of `inputs`.
void refuse_replacing(std::span<const std::filesystem::path> inputs,
                      const std::filesystem::path& output);

/// Replaces a file whole. Ctrl-C waits for that, so no draft is left behind.
void save(const std::filesystem::path& file, std::span<const uint8_t> bytes);
void save(const std::filesystem::path& file, std::string_view text);

/// Text from a user's file, with control characters escaped so that a terminal only shows it.
std::string printable(std::string_view text);

}  // namespace pf::cli
