#include <fmt/core.h>

#include "tests/compiler/levels/level_fixture.hpp"

namespace pf::test {
namespace {

std::string int_grid(const std::string& values, const std::string& name = "Ground",
                     int pixels = 16) {
  return fmt::format(
      R"({{"__identifier": "{}", "__type": "IntGrid", "__gridSize": {}, "layerDefUid": 7,
      "__cWid": {}, "__cHei": {}, "intGridCsv": [{}]}})",
      name, pixels, 32 / pixels, 32 / pixels, values);
}

/// A level of 32 by 32 pixels.
std::string level(const std::string& name, const std::string& layers, int x = -1, int y = -1) {
  return fmt::format(R"({{"identifier": "{}", "worldX": {}, "worldY": {}, "pxWid": 32, "pxHei": 32,
      "layerInstances": [{}]}})",
                     name, x, y, layers);
}

std::string world(const std::string& layout, const std::string& levels) {
  return fmt::format(R"("worldLayout": "{}", "levels": [{}])", layout, levels);
}

std::string project(const std::string& fields) {
  return R"({"defs": {"layers": [{"uid": 7, "intGridValues": [{"value": 1, "identifier": "Walls"},
      {"value": 2, "identifier": "water", "color": "#0000FF"}, {"value": 3, "identifier": null}]}],
      "tilesets": [{"uid": 8, "enumTags": [{"enumValueId": "Ice", "tileIds": [5, 6, 9]}]}]},)" +
         fields + "}";
}

std::string one_level(const std::string& layers) {
  return project(world("Free", level("One", layers)));
}

TEST_CASE_FIXTURE(LevelFixture, "an IntGrid needs no flag only if all that it holds is walls") {
  CHECK(import("a.ldtk", one_level(int_grid("1,0,0,1"))) == "#./.#");
  CHECK(import("a.json", one_level(int_grid("1,0,0,1"))) == "#./.#");
  CHECK_SAYS(import("a.ldtk", one_level(int_grid("3,0,0,0"))), "--blocked value:3");
  const std::string wet = one_level(int_grid("1,2,0,1"));
  CHECK_SAYS(import("a.ldtk", wet), "1 cell (water)");
  for (const char* water : {"value:2=4", "value:water=4", "color:#0000ff=4"}) {
    CHECK(import("a.ldtk", wet, {"value:1=blocked", water}) == "#4/.#");
  }
  CHECK_SAYS(import("a.ldtk", one_level(int_grid("1,0,0"))), "holds 3 values, but its size is 2x2");
}

TEST_CASE_FIXTURE(LevelFixture, "layers with different grids meet on the finer one") {
  const std::string map = one_level(int_grid("1,0,0,0") + "," +
                                    int_grid("0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1", "Fine", 8));
  CHECK_SAYS(import("a.ldtk", map), "--blocked value:Fine:1");
  CHECK(import("a.ldtk", map, {"value:Ground:1=blocked", "layer:Fine=2"}) == "##../##../..../...2");
  CHECK_SAYS(last.rule_used, "a cell is 8 pixels wide");
}

TEST_CASE_FIXTURE(LevelFixture,
                  "entities and tagged tiles can be picked, and doors are pointed out") {
  const std::string map = one_level(int_grid("1,0,0,0") + R"(,
      {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
        {"__identifier": "Door", "px": [24, 32], "__pivot": [0.5, 1], "width": 16, "height": 32}]},
      {"__identifier": "Floor", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 8,
        "gridTiles": [{"px": [0, 16], "t": 9}, {"px": [16, 16], "t": 4}]})");
  CHECK(import("a.ldtk", map, {"prop:Ice=3"}) == "#./3.");
  CHECK_SAYS(last.rule_used, "--blocked prop:type=Door");
  CHECK(import("a.ldtk", map, {"prop:type=Door=blocked"}) == ".#/.#");
}

TEST_CASE_FIXTURE(LevelFixture,
                  "one of several levels must be named, and a world joins its levels") {
  const std::string levels =
      level("One", int_grid("1,0,0,0"), -32, 0) + "," + level("Two", int_grid("0,0,0,1"), 0, 16);
  const std::string map = project(world("GridVania", levels));
  CHECK_SAYS(import("a.ldtk", map), "--level Two");
  CHECK_SAYS(import("a.ldtk", map, {}, "Three"), "no level called \"Three\"");
  CHECK(import("a.ldtk", map, {}, "Two") == "../.#");
  CHECK(last.map.origin.y == 0);
  CHECK(import("a.ldtk", map, {}, "World") == "#.##/..../##.#");
  CHECK(last.map.origin.x == -2);
  CHECK_SAYS(import("a.ldtk", replaced(map, "-32", "-30"), {}, "World"), "lies between the cells");
  CHECK_SAYS(import("a.ldtk", project(world("LinearVertical", levels)), {}, "World"),
             "no level called");
}

TEST_CASE_FIXTURE(LevelFixture, "levels of the same name are told apart by their world") {
  const std::string map = project(fmt::format(
      R"("levels": [], "worlds": [{{"identifier": "Sky", {}}}, {{"identifier": "Sea", {}}}])",
      world("Free", level("One", int_grid("1,0,0,0"))),
      world("Free", level("One", int_grid("0,1,0,0")))));
  CHECK_SAYS(import("a.ldtk", map, {}, "One"), "--level Sea/One");
  CHECK(import("a.ldtk", map, {}, "Sea/One") == ".#/..");
}

TEST_CASE_FIXTURE(LevelFixture, "an external level is read through its project or on its own") {
  const std::string map = project(
      world("Free",
            R"({"identifier": "One", "layerInstances": null, "externalRelPath": "a/One.ldtkl"})"));
  CHECK_SAYS(import("a.ldtk", map), "One.ldtkl, which is missing");
  CHECK(import("a/One.ldtkl", level("One", int_grid("0,0,1,0"))) == "../#.");
  CHECK(import("a.ldtk", map) == "../#.");
  CHECK(sources.paths().at(1) == folder.path() / "a/One.ldtkl");
}

TEST_CASE_FIXTURE(LevelFixture, "a world with several depths is compiled one depth at a time") {
  const std::string cellar =
      replaced(level("Cellar", int_grid("0,1,0,0"), 0, 32), "{", R"({"worldDepth": -1,)");
  const std::string map =
      project(world("Free", level("One", int_grid("1,0,0,0"), 0, 0) + "," +
                                level("Two", int_grid("0,0,0,1"), 32, 0) + "," + cellar));
  CHECK_SAYS(import("a.ldtk", map, {}, "World"), "--level World --depth -1  (1 level");
  depth = 0;
  CHECK(import("a.ldtk", map, {}, "World") == "#.../...#");
  CHECK(import("a.ldtk", map) == "#.../...#");
  CHECK_SAYS(import("a.ldtk", map, {}, "Cellar"), "Cellar has no level at depth 0");
  depth = -1;
  CHECK(import("a.ldtk", map, {}, "World") == ".#/..");
  CHECK(last.map.origin.y == 2);
  CHECK_SAYS(import("a.csv", "1,0"), "--depth is only for LDtk");
}

TEST_CASE_FIXTURE(LevelFixture, "a layer may be larger than its level, and ends at its border") {
  const std::string shifted = replaced(int_grid("1,0,0,1, 0,0,0,0"), R"("__cWid": 2)",
                                       R"("__cWid": 4, "__pxTotalOffsetX": -32)");
  const std::string empty = int_grid("0,0,0,0");
  CHECK(
      import("a.ldtk",
             project(world("Free", level("One", empty, 0, 0) + "," + level("Two", shifted, 32, 0))),
             {"value:1=blocked"}, "World") == "...#/....");
  const std::string coarse = replaced(replaced(int_grid("1", "Coarse", 32), "32", "48"), "7", "6");
  CHECK(import("a.ldtk",
               project(world("Free", level("One", empty + "," + coarse, 0, 0) + "," +
                                         level("Two", empty, 32, 0))),
               {"layer:Coarse=blocked"}, "World") == "##../##..");
}

TEST_CASE_FIXTURE(LevelFixture, "a tile covers the cells that the editor draws it on") {
  const auto cells = [&](int grid, int side, const std::string& tile,
                         const std::string& pivot = {}) {
    const std::string layer =
        fmt::format(R"(, {{"__identifier": "T", "__type": "Tiles", "__gridSize": {},
        "layerDefUid": 7, "__tilesetDefUid": 8, "gridTiles": [{{"t": 9, {}}}]}})",
                    grid, tile);
    const std::string map =
        replaced(one_level(int_grid("0,0,0,0") + layer), R"("uid": 7,)", R"("uid": 7,)" + pivot);
    return import(
        "a.ldtk",
        replaced(map, R"("uid": 8,)", fmt::format(R"("uid": 8, "tileGridSize": {},)", side)),
        {"prop:Ice=blocked"});
  };
  CHECK(cells(8, 8, R"("px": [0, 0])") == "#./..");
  CHECK(cells(4, 4, R"("px": [28, 16])") == "../.#");
  CHECK(cells(16, 8, R"("px": [16, 0])") == ".#/..");
  CHECK(cells(16, 32, R"("px": [16, 0])") == ".#/.#");
  CHECK(cells(16, 20, R"("px": [0, 16])") == "../##");
  CHECK(cells(16, 32, R"("px": [16, 0], "f": 1)") == "##/##");
  CHECK(cells(16, 32, R"("px": [16, 0])", R"("tilePivotX": 1, "tilePivotY": 1,)") == "##/..");
  CHECK(cells(8, 32, R"("px": [8, 8])") == "#./..");
  CHECK_SAYS(last.rule_used, "layer T is finer than the cells");
}

TEST_CASE_FIXTURE(LevelFixture, "every item of a field counts, and no field hides a name or tag") {
  const std::string map = one_level(R"({"__identifier": "E", "__type": "Entities", "__gridSize": 16,
      "entityInstances": [{"__identifier": "Crate", "__tags": ["heavy"], "px": [16, 0], "__pivot": [0, 0],
      "fieldInstances": [{"__identifier": "type", "__value": "Wood"}, {"__identifier": "heavy", "__value": null},
      {"__identifier": "stops", "__value": ["Man", null, "Cart"]}, {"__identifier": "keys", "__value": [1, 2, -3]},
      {"__identifier": "route", "__value": [{"cx": 0, "cy": 0}]}, {"__identifier": "loot", "__value": []}]}]})");
  for (const std::string selector :
       {"type=Crate", "type=Wood", "heavy", "stops", "stops=Cart", "keys=-3", "route"}) {
    CHECK(import("a.ldtk", map, {"prop:" + selector + "=blocked"}) == ".#/..");
  }
  CHECK_SAYS(import("a.ldtk", map, {"prop:loot=blocked"}), "matches no cell");
}

}  // namespace
}  // namespace pf::test
