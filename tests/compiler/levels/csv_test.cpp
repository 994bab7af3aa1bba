#include "tests/compiler/levels/level_fixture.hpp"

namespace pf::test {
namespace {

TEST_CASE_FIXTURE(LevelFixture, "a grid reads the same from any spreadsheet or editor") {
  std::vector<std::string> texts = as_people_save("1,0,-1\n0,2.5,1\n");
  texts.insert(texts.end(),
               {"1;0;-1\n0;2,5;1\n", "1\t0\t-1\n0\t2.5\t1\n", " 1  0  -1\n 0 2.5  1\n",
                "sep=|\n1|0|-1\n0|2.5|1\n", "\"1\",\"0\",\"-1\"\n\"0\",\"2,5\",\"1\"\n",
                "1, 0,\t-1\n0, 2.50, 01\n", "1.0,0.0,-1.0\n0.0,2.5,1.0\n", "1,0,-1,\n0,2.5,1",
                "1,0,-1,,\n0,2.5,1,,\n,,,,\n"});
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(import("a.csv", text, {"value:1=blocked", "value:2.5=7", "tile:-1=2"}) == "#.2/.7#");
  }
}

TEST_CASE_FIXTURE(LevelFixture, "words and blank cells are values too") {
  CHECK(import("a.csv", "x,,\n,mud,\n,,\n", {"value:x=blocked", "value:mud=3", "value:empty=2"}) ==
        "#22/232/222");
  CHECK(import("a.tsv", "\tx\nx\t\n", {"value:x=blocked"}) == ".#/#.");
}

TEST_CASE_FIXTURE(LevelFixture, "a word among numbers is pointed out until a rule names it") {
  CHECK(import("a.csv", "1,0\n\n0,#REF!\n", {"value:1=blocked"}) == "#./..");
  CHECK_SAYS(last.rule_used, "warning: line 3, column 2 is \"#REF!\"");
  import("a.csv", "1,0\n0,S\n", {"value:1=blocked", "value:S=1"});
  CHECK(last.rule_used.find("warning") == std::string::npos);
}

TEST_CASE_FIXTURE(LevelFixture, "a sheet that is not just a grid is refused with its line") {
  CHECK_SAYS(import("a.csv", "0,1\n0,0\n"), "--blocked value:1");
  CHECK_SAYS(import("a.csv", "0,1,1\n0,1\n"), "a.csv:2: row has 2 cells");
  CHECK_SAYS(import("a.csv", "A,B\n0,1\n"), "a.csv:1: words above");
  CHECK_SAYS(import("a.csv", "Level one,\n,\n0,1\n"), "look like a heading");
  CHECK_SAYS(import("a.csv", "0,\"1\n"), "a.csv:1: a quote is not closed");
  CHECK_SAYS(import("a.csv", "\n"), "it has no cells");
  CHECK_SAYS(import("a.csv", std::string(20000, ',')), "the limit is 16384 cells a row");
}

}  // namespace
}  // namespace pf::test
