#pragma once

#include "tests/support/temp_folder.hpp"

namespace pf::test {

struct Outcome {
  int status;
  std::string out;
  std::string errors;

  bool says(std::string_view words) const { return errors.find(words) != std::string::npos; }
};

/// Whether the tests run pfc.exe under Wine, as they do when PF_TEST_PFC_EXE names it. Wine hides
/// dangling links, pipes and limits from it, and Windows allows fewer characters in names.
bool is_windows_pfc();
/// The folder of this program, and of the pfc that was built with it.
std::filesystem::path programs();

/// A folder that holds `a.map` and `g.gr`, in which to run the pfc under test.
class Shell : public TempFolder {
 public:
  Shell();

  /// Runs shell text in the folder, with that pfc first on the PATH.
  Outcome run(const std::string& script) const;
  /// `before` is shell text to run first.
  Outcome pfc(const std::string& words, const std::string& before = "") const;
  /// The standard output of a run that must succeed.
  std::string out(const std::string& words) const;
  bool has(const std::string& name) const { return exists(path() / name); }
  /// Writes a Moving AI map whose rows are five cells wide.
  void write_map(const std::string& name, std::string_view rows) const;
};

}  // namespace pf::test
