#pragma once

#include <chrono>
#include <mutex>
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

/// Text from a user's file, with control characters escaped so that a terminal only shows it.
std::string printable(std::string_view text);

}  // namespace pf::cli
