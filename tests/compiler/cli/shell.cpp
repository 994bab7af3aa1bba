#include "tests/compiler/cli/shell.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace pf::test {

bool is_windows_pfc() { return std::getenv("PF_TEST_PFC_EXE") != nullptr; }

std::filesystem::path programs() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

Shell::Shell() {
  write_map("a.map", "..@..\n..@.S\n..@..\n");
  write("g.gr", "p sp 3 2\na 1 2 4\na 2 3 5\n");
}

Outcome Shell::pfc(const std::string& words, const std::string& before) const {
  return run(before + " pfc " + words);
}

Outcome Shell::run(const std::string& script) const {
  const std::string pfc_folder =
      is_windows_pfc() ? PF_TEST_MAPS "/../shipping/wine" : programs().string();
  // A limit on file size in the script must not reach the file that catches its errors.
  const std::string command = fmt::format(
      "cd '{}' && PATH='{}':$PATH && {{ ({}) 2>&1 >.out; echo $? >.status; }} | cat >.errors",
      path().string(), pfc_folder, script);
  REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(bugprone-command-processor)
  return {std::stoi(read(".status")), read(".out"), read(".errors")};
}

std::string Shell::out(const std::string& words) const {
  const Outcome outcome = pfc(words);
  INFO(words, ": ", outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

void Shell::write_map(const std::string& name, std::string_view rows) const {
  write(name, fmt::format("type octile\nheight {}\nwidth 5\nmap\n{}",
                          std::ranges::count(rows, '\n'), rows));
}

}  // namespace pf::test
