// Every file that pfc writes goes through OutputGuard, which decides whether it may replace what is
// there. An input of the same command is never replaced. An empty file, or pfc's own earlier output
// of the same kind, is replaced silently. Anything else may be someone's work, and needs --force.
// Names count for nothing: the guard follows links, and looks at the file itself.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "tools/pfc/shared/arguments.hpp"

namespace pf::cli {

/// `--force`, for a command that writes a file.
Options force_flag();

struct Output {
  std::filesystem::path file;
  /// For a format whose content shows that pfc wrote it. Other formats get a Mark.
  std::function<bool(const std::filesystem::path&)> is_own_content;
  /// The map that this is a conversion of. Converting the same map again loses nothing, even if
  /// the result has been built from.
  std::filesystem::path converted_from;
};

/// One command's inputs and outputs. Threads may share it. A refusal throws.
class OutputGuard {
 public:
  /// The command's config file is its first input.
  explicit OutputGuard(const Arguments& arguments);

  void add_inputs(std::span<const std::filesystem::path> files);
  /// Refuses if two of a command's outputs are the same file.
  static void check_distinct(std::span<const std::filesystem::path> files);
  /// Refuses as `write` would, so that a slow command can fail before its work.
  void check(const Output& output) const;

  /// Replaces the file whole. A file that already holds these bytes is no obstacle.
  void write(const Output& output, std::span<const uint8_t> bytes) const;
  void write(const Output& output, std::string_view text) const;

 private:
  void check_place(const std::filesystem::path& file) const;
  /// Why the file that is there should be kept; null if it may go.
  const char* reason_to_keep(const Output& output) const;

  bool forced_;
  mutable std::mutex mutex_;
  std::vector<std::filesystem::path> inputs_;
};

}  // namespace pf::cli
