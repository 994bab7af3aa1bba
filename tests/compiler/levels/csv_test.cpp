#include <tuple>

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

TEST_CASE_FIXTURE(LevelFixture, "a tile that Tiled exported with flips is still that tile") {
  const std::string sheet = "-1,5,-2147483643,1610612741\n2147483653,-5,-2147483648,1000000005\n";
  CHECK(import("a.csv", sheet, {"tile:5=blocked", "tile:0=2"}) == ".###/#.2.");
  CHECK(import("a.csv", sheet, {"value:5=blocked"}) == ".###/#...");
  CHECK(import("a.csv", sheet, {"value:1610612741=blocked"}) == "...#/....");
}

TEST_CASE_FIXTURE(LevelFixture, "a line of separators is a row of blank cells") {
  for (const std::string& text : as_people_save("\t\t\n\t1\t\n\t\t\n")) {
    CHECK(import("a.tsv", text, {"value:1=blocked"}) == ".../.#./...");
    CHECK(import("a.csv", text, {"value:1=blocked"}) == ".../.#./...");
  }
  CHECK(import("a.tsv", "1\t0\n\t\n0\t1\n\t\t\t\n", {"value:1=blocked"}) == "#./../.#");
  CHECK(import("a.csv", "\t\n\t1,0\n\t\n\t0,1\n", {"value:1=blocked"}) == "#./.#");
  CHECK(import("a.csv", "\"a;b\",c\nc,c\n", {"value:a;b=blocked"}) == "#./..");
}

TEST_CASE_FIXTURE(LevelFixture, "the comma after each row but the last starts no cell") {
  CHECK(import("a.csv", "1,1,\n1,1,\n1,1\n", {"value:1=blocked"}) == "##/##/##");
  CHECK(import("a.csv", "1,,\n,1\n", {"value:1=blocked"}) == "#./.#");
  CHECK(import("a.csv", "1,1,\n1,1,1\n1,1\n", {"value:1=blocked"}) == "##./###/##.");
}

TEST_CASE_FIXTURE(LevelFixture, "row and column numbers are cells only if the user says so") {
  using compiler::Headings;
  const auto cells = [&](const std::string& sheet, Headings choice) {
    headings = choice;
    return import("a.csv", sheet, {"value:1=blocked"});
  };
  const std::tuple<std::string, const char*, Headings> sheets[] = {
      {"0,1,2\n0,0,1\n1,0,0\n0,0,0\n", "--headings row", Headings::kRow},
      {"1,2,3,\n0,0,1,\n1,0,0,\n0,0,0,\n", "--headings row", Headings::kRow},
      {"Cave\n0,0,1\n1,0,0\n0,0,0\n", "--headings row", Headings::kRow},
      {"1,0,0,1\n2,1,0,0\n3,0,0,0\n", "--headings column", Headings::kColumn},
      {"A,0,0,1\nB,1,0,0\nC,0,0,0\n", "--headings column", Headings::kColumn},
      {",0,1,2\n0,0,0,1\n1,1,0,0\n2,0,0,0\n", "--headings both", Headings::kBoth},
      {",A,B,C\n1,0,0,1\n2,1,0,0\n3,0,0,0\n", "--headings both", Headings::kBoth}};
  for (const auto& [sheet, advice, choice] : sheets) {
    CHECK_SAYS(cells(sheet, Headings::kUnknown), advice);
    CHECK(cells(sheet, choice) == "..#/#../...");
  }
  CHECK_SAYS(cells("Cave,\ndraft,\n0,1\n", Headings::kRow), "remove those rows");
  CHECK(cells("0,1,2\n0,0,1\n", Headings::kNone) == ".#./..#");
  CHECK_SAYS(import("a.tmx", tmx(1, 1, "")), "--headings is only for sheets");
}

}  // namespace
}  // namespace pf::test
