// Thin walls, one-way tiles and staggered maps, as the importers read them.
#include <fmt/core.h>

#include "tests/compiler/levels/level_fixture.hpp"

namespace pf::test {
namespace {

std::string fenced(const std::string& objects) {
  return tmx(4, 3, "<objectgroup name='A'>" + objects + "</objectgroup>");
}

/// Of 32 by 32 pixels, so a hexagon's rows or columns are 24 apart and a diamond's 16.
std::string staggered(const char* orientation, const char* axis, const char* index,
                      const std::string& body) {
  return fmt::format(
      "<map orientation='{}' staggeraxis='{}' staggerindex='{}' hexsidelength='16' width='4' "
      "height='3' tilewidth='32' tileheight='32'>{}</map>",
      orientation, axis, index, body);
}

/// Such as "1,1:N", for each side that is set.
std::string listed_sides(const compiler::GridMap& map, const std::vector<uint8_t>& sides) {
  std::string text;
  for (size_t at = 0; at < 8 * sides.size(); ++at) {
    if ((sides[at / 8] >> at % 8 & 1) == 0) continue;
    text +=
        fmt::format("{}{},{}:{}", text.empty() ? "" : " ", at / 8 % map.width, at / 8 / map.width,
                    std::array{"E", "S", "W", "N", "SE", "SW", "NW", "NE"}[at % 8]);
  }
  return text;
}

}  // namespace

TEST_CASE_FIXTURE(LevelFixture, "a line along cell edges is a thin wall, and blocks no cell") {
  const Rules rules{"layer:A=blocked"};
  CHECK(import("a.tmx",
               fenced("<object x='16' y='16'><polyline points='0,0 32,0 32,20'/></object>"),
               rules) == "..../..../....");
  CHECK(listed_sides(last.map, last.map.walls) == "1,1:N 2,1:N 3,1:W 3,2:W");
  CHECK(import("a.tmx", fenced("<object x='32' y='-50' height='66'/>"), rules) == "..../..../....");
  CHECK(listed_sides(last.map, last.map.walls) == "2,0:W");
  CHECK_SAYS(import("a.tmx", fenced("<object x='32' height='16'/>"), {"layer:A=2"}),
             "only lines between cells");
  CHECK_SAYS(import("a.tmx", fenced("<object x='32' height='16'/>")), "thin walls along its lines");

  import("a.tmx",
         fenced("<object width='8' height='8'/></objectgroup><objectgroup name='Walls'><object "
                "x='32' height='16'/>"),
         rules);
  CHECK_SAYS(last.rule_used, "thin walls that are left open");

  const std::string fence =
      "<tile id='0'><objectgroup><object><polyline points='0,16 "
      "16,16'/></object></objectgroup></tile>";
  CHECK(import("a.tmx", tmx(2, 2, tileset(fence) + csv_layer("A", 2, 2, "0,1,0,0")),
               {"shape:any=blocked"}) == "../..");
  CHECK(listed_sides(last.map, last.map.walls) == "1,1:N");
}

TEST_CASE_FIXTURE(LevelFixture, "a property that looks directional gets a rule or a warning") {
  const auto level = [&](const std::string& name, const std::string& value) {
    return tmx(
        2, 1,
        tileset("<tile id='1'>" + property(name, value) + "</tile>") + csv_layer("A", 2, 1, "1,2"));
  };
  for (const auto& [name, value] :
       {std::pair("ge_collide_down", "true"), {"enter_from", "up"}, {"oneWay", "1"}}) {
    import("a.tmx", level(name, value), {"none=blocked"});
    CHECK_SAYS(last.rule_used, "looks directional (1 cell)");
  }
  import("a.tmx", level("knowledge", "left"), {"none=blocked"});
  CHECK(last.rule_used.find("directional") == std::string::npos);

  no_entry = {compiler::parse_no_entry_rule("prop:ge_collide_down=bottom,left")};
  CHECK(import("a.tmx", level("ge_collide_down", "true"), {"none=blocked"}) == "..");
  CHECK(listed_sides(last.map, last.map.no_entry) == "1,0:S 1,0:W");
  CHECK(last.rule_used.find("directional") == std::string::npos);
  CHECK_SAYS(import("a.tmx", level("other", "true"), {"none=blocked"}),
             "=left,bottom matches no cell");

  no_entry = {compiler::parse_no_entry_rule("S=top")};
  CHECK(import("a.map", "type octile\nheight 1\nwidth 3\nmap\n.S@\n") == "..#");
  CHECK(listed_sides(last.map, last.map.no_entry) == "1,0:N");
  for (const char* bad : {"S", "S=", "=top", "S=up", "top"})
    CHECK_THROWS(compiler::parse_no_entry_rule(bad));
}

TEST_CASE_FIXTURE(LevelFixture, "objects fall on the hexagons and diamonds that Tiled draws") {
  const auto cells = [&](const char* orientation, const char* axis, const char* index,
                         const std::string& object, const std::string& prefix = "") {
    return import(
        "a.tmx",
        staggered(orientation, axis, index, "<objectgroup name='A'>" + object + "</objectgroup>"),
        {prefix + "layer:A=blocked"});
  };
  const std::string point = "<object x='60' y='38'><point/></object>";
  CHECK(cells("hexagonal", "y", "odd", point) == "..../.#../....");
  CHECK(last.map.layout == PF_MOVES_HEX_ODD_ROWS);
  CHECK(cells("hexagonal", "x", "odd", point) == "..../..#./....");
  CHECK(cells("hexagonal", "x", "even", point) == "..#./..../....");
  CHECK(last.map.layout == PF_MOVES_HEX_EVEN_COLUMNS);
  CHECK(cells("staggered", "y", "odd", "<object x='48' y='44'><point/></object>") ==
        "..../..../.#..");
  CHECK(last.map.layout == PF_MOVES_DIAMOND_ODD_ROWS);

  const std::string box = "<object x='40' y='12' width='30' height='32'/>";
  CHECK(cells("hexagonal", "y", "odd", box) == ".##./##../....");
  CHECK(cells("hexagonal", "y", "odd", box, "center:") == ".#../.#../....");
  const std::string traced =
      "<object x='32'><polygon points='16,0 32,8 32,24 16,32 0,24 0,8'/></object>";
  CHECK(cells("hexagonal", "y", "odd", traced) == ".#../..../....");

  CHECK(cells("hexagonal", "y", "odd",
              "<object x='64' y='8'><polyline points='0,0 0,16 16,24'/></object>") ==
        "..../..../....");
  CHECK(listed_sides(last.map, last.map.walls) == "1,0:E 2,0:W 2,0:SW 1,1:NE");

  const std::string rock =
      "<tileset firstgid='1' name='t' tilewidth='32' tileheight='32'><tile id='0'><objectgroup>"
      "<object x='8' y='8' width='16' height='16'/></objectgroup></tile></tileset>";
  for (const char* axis : {"x", "y"}) {
    CHECK(import("a.tmx",
                 staggered("hexagonal", axis, "even",
                           rock + csv_layer("A", 4, 3, "1,0,0,1,0,1,0,0,0,0,1,0")),
                 {"shape:any=blocked"}) == "#..#/.#../..#.");
  }
}

}  // namespace pf::test
