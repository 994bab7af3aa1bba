#include <algorithm>

#include "tests/compiler/levels/level_fixture.hpp"

namespace pf::test {
namespace {

const std::string land_tiles =
    tileset("<tile id='1'>" + property("collides", "true") + "</tile><tile id='2' type='mud'>" +
            property("collides", "false") + "</tile>");
const std::string floor_layer = csv_layer("Floor", 4, 1, "1,1,3,3");

std::string strip(const std::string& layers) { return tmx(4, 1, land_tiles + layers); }

TEST_CASE_FIXTURE(LevelFixture, "walls that a file marks beyond doubt need no flag") {
  CHECK(import("a.tmx", strip(floor_layer + csv_layer("Things", 4, 1, "0,2,0,1"))) == ".#..");
  CHECK(last.rule_used == "--blocked prop:collides=true: 1 of 4 cells blocked, as the file marks");
  CHECK(import("a.tmx", strip(csv_layer("Collisions", 4, 1, "1,0,0,1"))) == "#..#");
  CHECK(import("a.tmx", strip(csv_layer("walls", 4, 1, "0,2,0,0"))) == ".#..");
  const std::string solid = property("solid", "true");
  CHECK(import("a.tmx",
               strip(csv_layer("A", 4, 1, "1,0,0,0", solid) + "<group name='G' visible='0'>" +
                     solid + csv_layer("B", 4, 1, "0,0,1,0") + "</group>")) == "#.#.");
}

TEST_CASE_FIXTURE(LevelFixture, "any doubt about the walls stops the import") {
  const auto says = [&](const std::string& layers, const char* part, const Rules& rules = {}) {
    const std::string message = import("a.tmx", strip(layers), rules);
    CHECK_SAYS(message, part);
    CHECK_SAYS(message, "--blocked none");
  };
  const std::string walls = csv_layer("Walls", 4, 1, "1,0,0,0");
  says(floor_layer, "nothing in it marks walls");
  says(csv_layer("Walls", 4, 1, "1,1,1,1"), "that is every cell");
  says(walls + csv_layer("Floor", 4, 1, "1,2,1,1"), "they differ");
  says(walls + csv_layer("Floor", 4, 1, "1,1,1,0"), "1 more have no tile");
  says(walls + csv_layer("Floor", 4, 1, "1,1,1,1", property("is_solid", "1")), "may block 3 more");
  says(csv_layer("Walls", 4, 1, "1,3,0,0"), "say they are no walls");
  says("<group offsetx='16'>" + walls + "</group>", "is offset by 16,0 pixels");
  says("<objectgroup name='Collision'><object width='8' height='8'/></objectgroup>",
       "they are shapes");
  says(walls, "picks only those walls", {"layer:Walls=2"});
}

TEST_CASE_FIXTURE(LevelFixture, "each candidate blocks as many cells as it says when pasted") {
  const std::string map =
      strip(csv_layer("Jo's floor", 4, 1, "1,3,3,0") + csv_layer("Top", 4, 1, "0,3,0,0"));
  const std::string message = import("a.tmx", map);
  CHECK_SAYS(message, R"(--blocked 'layer:Jo'\''s floor'  )");
  int pasted = 0;
  for (size_t at = 0; (at = message.find("\n  --blocked ", at)) != std::string::npos; ++pasted) {
    at += 13;
    const size_t end = message.find("  ", at);
    std::string selector = message.substr(at, end - at);
    if (selector[0] == '\'')
      selector = replaced(selector.substr(1, selector.size() - 2), "'\\''", "'");
    CAPTURE(selector);
    const std::string cells = import("a.tmx", map, {selector + "=blocked"});
    CHECK(std::ranges::count(cells, '#') == std::stol(message.substr(end)));
  }
  CHECK(pasted == 8);
}

TEST_CASE_FIXTURE(LevelFixture, "blocking beats any cost, and the last cost wins") {
  const std::string map = strip(floor_layer + csv_layer("Walls", 4, 1, "1,0,0,1"));
  CHECK(import("a.tmx", map, {"layer:Walls=blocked", "layer:Floor=2", "prop:type=mud=5"}) ==
        "#25#");
  CHECK(import("a.tmx", map, {"prop:type=mud=5", "layer:Floor=2"}) == "#22#");
  CHECK(import("a.tmx", map, {"none=blocked", "layer:Walls=9"}) == "9..9");
  CHECK(import("a.tmx", map, {"not:tile:2=blocked"}) == "##..");
  CHECK(import("a.tmx", strip(floor_layer), {"tile:2=3"}) == "..33");
}

TEST_CASE_FIXTURE(LevelFixture, "marked walls that the rules leave open get a warning") {
  const std::string map = strip(floor_layer + csv_layer("Walls", 4, 1, "1,0,0,1"));
  CHECK(import("a.tmx", map, {"prop:type=mud=blocked"}) == "..##");
  CHECK_SAYS(last.rule_used, "left open (1 cell); --blocked layer:Walls blocks them");
  CHECK(import("a.tmx", map, {"layer:Walls=blocked"}) == "#..#");
  CHECK(last.rule_used.find("warning") == std::string::npos);
}

TEST_CASE_FIXTURE(LevelFixture, "an agent's rules come on top of the shared walls") {
  const std::string map = strip(floor_layer + csv_layer("Walls", 4, 1, "1,0,0,1"));
  agent_rules = {compiler::parse_cost_rule("prop:type=mud=blocked")};
  CHECK(import("a.tmx", map) == "#.##");
  agent_rules = {compiler::parse_cost_rule("prop:type=mud=3")};
  CHECK(import("a.tmx", map, {"layer:Walls=blocked", "prop:type=mud=blocked"}) == "#.3#");
  CHECK(import("a.tmx", map, {"layer:Walls=blocked", "tile:2=blocked"}) == "#.3#");
  CHECK_SAYS(import("a.tmx", map, {"layer:Floor=blocked"}), "prop:type=mud has no effect");
  agent_rules = {compiler::parse_cost_rule("layer:Walls=2")};
  CHECK(import("a.tmx", map) == "2..2");
}

TEST_CASE_FIXTURE(LevelFixture, "a property without a value picks only where it is on") {
  const std::string map = strip(csv_layer("A", 4, 1, "1,2,3,0"));
  CHECK(import("a.tmx", map, {"prop:collides=blocked"}) == ".#..");
  CHECK(import("a.tmx", map, {"prop:collides=false=blocked"}) == "..#.");
}

TEST_CASE_FIXTURE(LevelFixture, "a selector that picks nothing is an error") {
  CHECK_SAYS(import("a.tmx", strip(floor_layer), {"layer:floor=blocked"}),
             "--blocked layer:floor matches no cell");
  CHECK_SAYS(import("a.tmx", strip(floor_layer), {"not:layer:Flor=2"}),
             "--cost not:layer:Flor=2 matches no cell");
  CHECK_SAYS(import("a.tmx", strip(floor_layer), {"Floor=blocked"}), "is not a selector");
  CHECK_SAYS(import("a.tmx", strip(floor_layer), {}, "One"), "only for LDtk");
}

TEST_CASE("grid sources are known by their extension in any case") {
  for (const char* name : {"a.MAP", "a.Tmx", "a.tmj", "a.json", "a.LDtk", "a.PNG", "a.csv"}) {
    CHECK(compiler::is_grid_source(name));
  }
  CHECK_FALSE(compiler::is_grid_source("a.map.scen"));
}

}  // namespace
}  // namespace pf::test
