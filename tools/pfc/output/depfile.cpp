#include "tools/pfc/output/depfile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <set>

#include "runtime/base/checksum.hpp"
#include "tools/pfc/output/save.hpp"
#include "tools/pfc/shared/artifact.hpp"

namespace pf::cli {
namespace {

namespace fs = std::filesystem;

/// Whether Make, Ninja and CMake all read this name back from `escaped_name`.
bool is_plain_name(const fs::path& path) {
  const std::string name = path.generic_string();
  const auto is_plain = [](unsigned char letter) {
    return letter >= 0x80 || std::isalnum(letter) != 0 ||
           std::string_view("/._-+,@!~(){} #$:").find(static_cast<char>(letter)) !=
               std::string_view::npos;
  };
  // To Make, `~name` is a home folder and `name(member)` is part of an archive.
  return std::ranges::all_of(name, is_plain) && !name.starts_with('~') && !name.ends_with(')') &&
         !name.ends_with(' ') && !name.ends_with(':');
}

std::string escaped_name(const fs::path& path) {
  // Build tools expect the colon of a Windows drive as it is.
  std::string escaped = path.root_name().generic_string();
  for (const char letter : path.generic_string().substr(escaped.size())) {
    if (letter == ' ' || letter == '#' || letter == ':') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

// An artifact cannot be named through a link, so a target has escapes that only Make reads. Make
// looks for `=` and `;` before it expands a function, so a function hides them.
std::string make_target(const fs::path& artifact) {
  std::string target = escaped_name(artifact);
  boost::replace_all(target, "=", "$(strip =)");
  boost::replace_all(target, ";", "$(strip \\;)");
  boost::replace_all(target, "%", "\\%");
  return target;
}

/// Beside the depfile if that gives a plain name, and else in the working folder.
fs::path folder_for_links(const fs::path& depfile) {
  constexpr const char* kName = ".pfc-inputs";
  if (is_stream(depfile)) return kName;
  const fs::path beside = depfile.parent_path() / kName;
  for (const fs::path& folder : {beside, proximate(beside)}) {
    if (is_plain_name(folder)) return folder;
  }
  return kName;
}

// If the link cannot be made, its name is still listed. Build tools then find an input missing and
// run pfc every time, which is slow but never stale.
fs::path link_to_input(const fs::path& input, const fs::path& folder) {
  std::error_code ignored;
  create_directory(folder, ignored);
  // The link is relative so that the tree may be moved. The input may itself be a link, and is not
  // resolved, since it may later be pointed elsewhere.
  const fs::path target =
      (proximate(absolute(input).parent_path(), absolute(folder)) / input.filename());
  const std::string text = target.generic_string();
  fs::path link = folder / fmt::format("{:016x}", rt::checksum(text.data(), text.size()));
  create_symlink(target, link, ignored);
  return link;
}

}  // namespace

std::string depfile_text(const fs::path& depfile, std::span<const DepfileRule> rules,
                         bool for_cmake) {
  const fs::path links = folder_for_links(depfile);
  std::string text;
  std::set<std::string> every_input;
  for (const DepfileRule& rule : rules) {
    std::set<std::string> inputs;
    for (const fs::path& input : rule.inputs)
      inputs.insert(escaped_name(is_plain_name(input) ? input : link_to_input(input, links)));
    if (rule.failed) inputs = {escaped_name(links / "never-made")};
    const std::string plain = escaped_name(rule.artifact);
    const std::string target = for_cmake ? plain : make_target(rule.artifact);
    text += fmt::format("{}: {}\n", target, fmt::join(inputs, " "));
    // Should CMake read the file all the same, this line keeps the artifact from going stale. It is
    // a rule to CMake and a comment to Make. Ninja ignores all targets, given `deps = gcc`.
    if (target != plain) text += fmt::format("# {}: {}\n", plain, fmt::join(inputs, " "));
    every_input.merge(inputs);
  }
  // With an empty rule, an input that is renamed or deleted causes a rebuild and not an error.
  for (const std::string& input : every_input) text += input + ":\n";
  return text;
}

bool is_own_depfile(const fs::path& file, std::span<const DepfileRule> rules) {
  const auto names_artifact = [&](std::string target) {
    const auto is_target = [&](const DepfileRule& rule) {
      return escaped_name(rule.artifact) == target || make_target(rule.artifact) == target;
    };
    if (target.ends_with(".pfa") || std::ranges::any_of(rules, is_target)) return true;
    std::erase(target, '\\');
    return starts_as_artifact(target);
  };
  std::ifstream in(file, std::ios::binary);
  bool has_rule = false;
  for (std::string line; std::getline(in, line);) {
    if (has_rule && line.starts_with("# ")) line.erase(0, 2);
    // Indents and recipes are signs of a makefile that someone wrote.
    if (line.find_first_of("\t ") == 0 || line.find(" ;") != std::string::npos) return false;
    if (has_rule && line.ends_with(':')) continue;
    size_t colon = line.find(": ");
    while (colon != std::string::npos && colon > 0 && line[colon - 1] == '\\')
      colon = line.find(": ", colon + 1);
    if (colon == std::string::npos || !names_artifact(line.substr(0, colon))) return false;
    has_rule = true;
  }
  return has_rule;
}

}  // namespace pf::cli
