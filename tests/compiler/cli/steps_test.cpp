#include <doctest/doctest.h>

#include "tests/compiler/cli/shell.hpp"

namespace pf::test {

TEST_CASE("the flags for steps shape a map, and inspect names them") {
  const Shell shell;
  shell.write_map("s.map", ".@...\n@.S..\n.....\n");
  const auto cost = [&](const std::string& flags, const std::string& question) {
    shell.out("build s.map -o s.pfa " + flags);
    return shell.out("query s.pfa --distance --json " + question);
  };
  const auto says = [](const std::string& text, const char* words) {
    return text.find(words) != std::string::npos;
  };
  CHECK(says(cost("--cut-corners one", "--from 0,0 --to 1,1"), "no_path"));
  CHECK(says(cost("--cut-corners both", "--from 0,0 --to 1,1"), ":1.414"));
  CHECK(says(shell.out("inspect s.pfa"), "cut corners both"));
  CHECK(says(cost("--moves hex --stagger even-rows", "--from 0,0 --to 2,2"), ":3}"));
  CHECK(says(shell.out("inspect s.pfa --json"), "even-rows"));
  CHECK(shell.pfc("query s.pfa --from 0,0 --to 1,1 --method jps").says("needs square cells"));

  const std::string ledge = "--moves 4 --no-entry S=bottom";
  CHECK(says(cost(ledge, "--from 2,1 --to 2,2"), ":1}"));
  CHECK(says(cost(ledge, "--from 2,2 --to 2,1"), ":3}"));
  CHECK(says(cost(ledge, "--from 2,2 --to 2,1 --open-wall 2,1:2,2"), ":1}"));
  CHECK(says(cost(ledge, "--from 3,1 --to 4,1 --wall 4,1:3,1"), ":3}"));
  CHECK(says(cost(ledge, "--from 3,1 --to 4,1 --one-way 3,1:4,1"), ":1}"));
  CHECK(says(cost(ledge, "--from 4,1 --to 3,1 --one-way 3,1:4,1"), ":3}"));
  CHECK(shell.pfc("query s.pfa --from 2,2 --to 2,1 --wall 2,1:3,2").says("share a side"));

  CHECK(shell.pfc("build s.map -o t.pfa --moves 4 --cut-corners one").says("only for --moves 8"));
  CHECK(shell.pfc("build s.map -o t.pfa --stagger odd-rows").says("only for --moves hex"));
  CHECK(shell.pfc("build s.map -o t.pfa --no-entry S=up").says("left, right, top and bottom"));
  CHECK(shell.pfc("build g.gr -o t.pfa --moves hex").says("only for grids"));
}

}  // namespace pf::test
