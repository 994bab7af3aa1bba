#include "tools/pfc/output/guard.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

#include "compiler/emit/replace_file.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/base/checksum.hpp"
#include "tools/pfc/output/mark.hpp"
#include "tools/pfc/output/save.hpp"
#include "tools/pfc/platform/platform.hpp"

namespace pf::cli {
namespace {

namespace fs = std::filesystem;

/// Nothing if the file cannot be read.
std::optional<uint64_t> checksum_of_file(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  std::string bytes(file_size(file), '\0');
  if (!in.read(bytes.data(), std::ssize(bytes))) return std::nullopt;
  return rt::checksum(bytes.data(), bytes.size());
}

uint64_t origin_of(const Output& output) {
  if (output.converted_from.empty()) return 0;
  const std::string path = canonical(output.converted_from).string();
  return rt::checksum(path.data(), path.size());
}

[[noreturn]] void refuse_output(const fs::path& file, const char* reason) {
  throw compiler::InputError(
      file, fmt::format("the output would replace this file, {}; choose another name, or give "
                        "--force to replace it",
                        reason));
}

}  // namespace

Options force_flag() {
  return {{"force", nullptr, "replace a file that is not pfc's own earlier output"}};
}

// A map's config file is shared by every command and every run, so it cannot grant --force.
OutputGuard::OutputGuard(const Arguments& arguments) : forced_(arguments.on_command_line("force")) {
  if (arguments.has("config")) inputs_.emplace_back(*arguments.text("config"));
}

void OutputGuard::add_inputs(std::span<const fs::path> files) {
  const std::scoped_lock lock(mutex_);
  inputs_.insert(inputs_.end(), files.begin(), files.end());
}

void OutputGuard::check_distinct(std::span<const fs::path> files) {
  std::map<std::string, fs::path> names;
  for (const fs::path& file : files) {
    if (is_stream(file)) continue;
    const auto [first, is_new] =
        names.emplace(comparable_name(compiler::file_to_replace(file)), file);
    if (is_new) continue;
    throw UsageError(fmt::format("the output {} would replace the output {}", file.string(),
                                 first->second.string()));
  }
}

void OutputGuard::check_place(const fs::path& file) const {
  if (is_stream(file) && !is_regular_file(file)) return;
  const fs::path target = compiler::file_to_replace(file);
  const auto fail = [&](const char* cause) {
    throw compiler::Error(fmt::format("cannot write {}: {}", file.string(), cause));
  };
  if (is_directory(target)) fail("it is a folder");
  if (!is_directory(target.parent_path())) fail("its folder does not exist");
  if (!is_regular_file(file)) return;

  const std::scoped_lock lock(mutex_);
  for (const fs::path& input : inputs_) {
    std::error_code missing;
    if (equivalent(input, file, missing))
      throw compiler::InputError(input, "the output would replace this input");
  }
}

const char* OutputGuard::reason_to_keep(const Output& output) const {
  const fs::path& file = output.file;
  if (forced_ || is_stream(file) || !is_regular_file(file) || fs::is_empty(file)) return nullptr;
  constexpr const char* kForeign = "which is not known to be an earlier output of this kind";
  if (output.is_own_content) return output.is_own_content(file) ? nullptr : kForeign;

  const std::optional<Mark> mark = read_mark(file);
  if (!mark) return kForeign;
  if (mark->content != checksum_of_file(file)) return "which has been edited since pfc wrote it";
  // Such a file could not have recorded that it was built from.
  if ((status(file).permissions() & fs::perms::owner_write) == fs::perms::none)
    return "which is read-only";
  const bool same_conversion = mark->origin != 0 && mark->origin == origin_of(output);
  return mark->built_from != 0 && !same_conversion ? "from which an artifact has been built"
                                                   : nullptr;
}

void OutputGuard::check(const Output& output) const {
  check_place(output.file);
  if (const char* reason = reason_to_keep(output)) refuse_output(output.file, reason);
}

void OutputGuard::write(const Output& output, std::span<const uint8_t> bytes) const {
  const fs::path& file = output.file;
  check_place(file);
  if (is_stream(file)) return write_to_stream(file, bytes);

  const uint64_t content = rt::checksum(bytes.data(), bytes.size());
  if (const char* reason = reason_to_keep(output)) {
    if (file_size(file) != bytes.size() || checksum_of_file(file) != content)
      refuse_output(file, reason);
    return touch(file);  // Writing it again would mark someone's file as ours.
  }
  save(file, bytes);
  if (!output.is_own_content) write_mark(file, {content, origin_of(output)});
}

void OutputGuard::write(const Output& output, std::string_view text) const {
  write(output, std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

}  // namespace pf::cli
