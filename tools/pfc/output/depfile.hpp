// Writes the rules that tell Make, Ninja and CMake which files each artifact was built from.
//
// The three share a syntax only for plain names. Make takes `=` and `;` for its own operators,
// Ninja ends a name at `'`, `&` and others, and neither understands the other's escapes. So an
// input with such a name is listed through a symbolic link that has a plain one. Every tool follows
// the link to the input's time, and sees a missing file if the input is renamed.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace pf::cli {

struct DepfileRule {
  std::filesystem::path artifact;
  std::vector<std::filesystem::path> inputs;
  bool failed = false;  ///< Its inputs are then unknown, and its rule is always out of date.
};

/// The text for `depfile`. Any links that it names are made in `.pfc-inputs`, beside that file.
/// `for_cmake` leaves out the escapes that Make needs in an artifact's name.
std::string depfile_text(const std::filesystem::path& depfile, std::span<const DepfileRule> rules,
                         bool for_cmake);

/// Whether `file` holds nothing but rules such as those, for these or any other artifacts.
bool is_own_depfile(const std::filesystem::path& file, std::span<const DepfileRule> rules);

}  // namespace pf::cli
