#include "compiler/import/moving_ai.hpp"

#include "compiler/import/flags.hpp"
#include "tests/compiler/import/import_checks.hpp"
#include "tests/support/grid_oracle.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

using namespace compiler;

const std::string header = "type octile\nheight 2\nwidth 4\nmap\n";

GridMap read_map_text(const std::string& text, const std::vector<TerrainRule>& rules = {}) {
  const TempFolder folder;
  SourceFiles sources;
  return import_moving_ai(folder.write("a.map", text), sources, rules).map;
}

std::string map_refusal(const std::string& text, const std::vector<TerrainRule>& rules = {}) {
  return error_from([&] { read_map_text(text, rules); });
}

TEST_CASE("a map reads the same however it was saved") {
  std::vector<std::string> texts = as_people_save(header + ".GS@\nOTW.\n");
  texts.emplace_back("TYPE Octile\nWidth\t4\nHeight  2\nMAP\n.GS@\nOTW.\n");
  for (const std::string& text : texts) {
    const GridMap map = read_map_text(text);
    CHECK(map.width == 4);
    CHECK(map.height == 2);
    CHECK(map.terrain == grid_from({"...#", "###."}).terrain);
  }
}

TEST_CASE("rules declare new letters and override known ones") {
  const GridMap map = read_map_text(
      header + ".XS@\n=TW.\n",
      {parse_cost_rule("X=3"), {"S", kBlocked}, parse_cost_rule("W=2"), parse_cost_rule("==9")});
  CHECK(map.terrain == grid_from({".3##", "9#2."}).terrain);
}

TEST_CASE("blocking a letter beats its cost, unless the cost is an agent's own") {
  const TempFolder folder;
  SourceFiles sources;
  const auto file = folder.write("a.map", header + ".S..\n....\n");
  const std::vector<TerrainRule> rules{{"S", kBlocked}, parse_cost_rule("S=2"), {"s", kBlocked}};
  const ImportedGrid shared = import_moving_ai(file, sources, rules);
  CHECK(shared.map.at(1, 0) == kBlocked);
  CHECK(shared.rule_used == "warning: --blocked s matches no cell");
  CHECK(import_moving_ai(file, sources, rules, {&rules[1], 1}).map.at(1, 0) == 2 * kPlain);
}

TEST_CASE("a bad map is refused with its line and cause") {
  CHECK_SAYS(
      map_refusal(header + "....\n..X.\n"),
      "a.map:6: unknown letter \"X\" in column 3; declare it with --cost X=1 or --cost X=blocked");
  CHECK_SAYS(map_refusal(header + "....\n..*.\n"), "--cost '*=1'");
  CHECK_SAYS(map_refusal(header + "...\n....\n"), "a.map:5: row has 3 cells");
  CHECK_SAYS(map_refusal(header + "....\n....\n....\n"), "a.map:7: there are more rows");
  CHECK_SAYS(map_refusal("type octile\nheight 16384\nwidth 16384\nmap\n"), "ends after 0 rows");
  CHECK_SAYS(map_refusal("type octile\nheight 16385\n"), "a.map:2: height must be");
  CHECK_SAYS(map_refusal("type octile\nheight 2\nheight 2\n"), "expected \"width\"");
  CHECK_SAYS(map_refusal("type octile-corner\n"), "\"octile-corner\" is not supported");
  CHECK_SAYS(map_refusal("{\n\"classname\" \"worldspawn\"\n"), "not a Moving AI grid");
  CHECK_SAYS(map_refusal(""), "not a Moving AI grid");
  CHECK_SAYS(map_refusal(header, {{"layer:Walls"}}), "--blocked layer:Walls does not fit");
}

TEST_CASE("every cost in hundredths survives being printed and parsed") {
  for (uint32_t terrain = 1; terrain <= 65535; ++terrain) {
    const std::string text = flag(TerrainRule{"prop:kind=mud", static_cast<Terrain>(terrain)});
    const TerrainRule rule = parse_cost_rule(text.substr(text.find(' ') + 1));
    if (rule.terrain != terrain || rule.selector != "prop:kind=mud") FAIL(text);
  }
  CHECK(parse_cost_rule("S=2.50").terrain == 250);
  CHECK(parse_cost_rule("S=Blocked").terrain == kBlocked);
}

TEST_CASE("a cost that cannot be stored exactly is refused") {
  for (const char* text :
       {"S=0", "S=0.001", "S=1.234", "S=655.36", "S=-1", "S=nan", "S=inf", "S=", "S=1,5"}) {
    CHECK_SAYS(error_from([&] { parse_cost_rule(text); }), "from 0.01 to 655.35");
  }
  for (const char* text : {"S", "=2", ""}) {
    CHECK_SAYS(error_from([&] { parse_cost_rule(text); }), "SELECTOR=COST");
  }
}

}  // namespace
}  // namespace pf::test
