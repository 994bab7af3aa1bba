#include "compiler/import/level/shapes.hpp"

#include <algorithm>
#include <array>

#include "compiler/base/random.hpp"
#include "tests/compiler/levels/level_fixture.hpp"

namespace pf::test {
namespace {

using namespace compiler;
using Point = Outline::Point;

bool holds(const Runs& runs, int32_t x, int32_t y) {
  return std::ranges::any_of(
      runs, [&](const Run& run) { return run.y == y && x >= run.x && x < run.x + run.length; });
}

/// Two convex polygons overlap unless the normal of some edge separates them.
bool overlap(const std::vector<Point>& a, const std::vector<Point>& b) {
  for (const auto* polygon : {&a, &b}) {
    Point from = polygon->back();
    for (const Point to : *polygon) {
      const auto along = [&](Point p) { return p.x * (to.y - from.y) - p.y * (to.x - from.x); };
      const auto [a_low, a_high] = std::ranges::minmax(a, {}, along);
      const auto [b_low, b_high] = std::ranges::minmax(b, {}, along);
      if (polygon->size() > 1 && (along(a_high) <= along(b_low) || along(b_high) <= along(a_low)))
        return false;
      from = to;
    }
  }
  return true;
}

TEST_CASE("a triangle picks the cells that it overlaps, and those whose centre it covers") {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // Half the triangles are snapped to the grid, where touching must not count.
    const auto number = [&] {
      return seed % 2 == 0 ? random.between(-6, 6) : random.fraction() * 12 - 6;
    };
    const std::vector<Point> points{
        {number(), number()}, {number(), number()}, {number(), number()}};
    const auto [a, b, c] = std::array{points[0], points[1], points[2]};
    if ((b.x - a.x) * (c.y - a.y) == (b.y - a.y) * (c.x - a.x)) continue;
    const Mark mark = rasterize(std::array{Outline{points}}, {-4, -4, 8, 8});
    int wrong = 0;
    for (int32_t y = -4; y < 4; ++y) {
      for (int32_t x = -4; x < 4; ++x) {
        if (holds(mark.runs, x, y) != overlap(points, rectangle(x, y, 1, 1).points)) ++wrong;
        if (seed % 2 != 0 && holds(*mark.centers, x, y) != overlap(points, {{x + 0.5, y + 0.5}}))
          ++wrong;
      }
    }
    CHECK(wrong == 0);
  }
}

std::string with_objects(const std::string& objects, const std::string& tiles = {}) {
  return tmx(4, 3, tileset(tiles) + "<objectgroup name='A'>" + objects + "</objectgroup>");
}

TEST_CASE_FIXTURE(LevelFixture, "each kind of object lands on its cells") {
  const auto cells = [&](const std::string& object, const std::string& selector = "layer:A") {
    return import("a.tmx", with_objects(object), {selector + "=blocked"});
  };
  const std::string box = "<object x='12' y='16' width='24' height='16'/>";
  CHECK(cells(box) == "..../###./....");
  CHECK(cells(box, "center:layer:A") == "..../.#../....");
  CHECK(cells("<object x='32' y='0' width='48' height='16' rotation='90'/>") == ".#../.#../.#..");
  CHECK(cells("<object width='64' height='48'><ellipse/></object>", "center:layer:A") ==
        ".##./####/.##.");
  CHECK(cells("<object x='16' y='16'><point/></object>") == "..../.#../....");
  CHECK(cells("<object x='16'><polyline points='0,0 0,20 20,20'/></object>", "center:layer:A") ==
        "..../.##./....");
  CHECK(cells("<object><polygon points='0,0 48,0 0,48'/></object>") == "###./##../#...");
  CHECK(cells("<object gid='1' x='16' y='32' width='32' height='16'/>", "tile:0") ==
        "..../.##./....");
  CHECK(cells("<object x='-99999' y='32' width='9999999' height='9999999'/>") == "..../..../####");
  CHECK_SAYS(cells("<object x='nan'/>"), "x must be a number");
}

TEST_CASE_FIXTURE(LevelFixture, "an object takes from its template what it does not say itself") {
  folder.write("door.tx", "<template><object type='Door' width='16' height='32'/></template>");
  const std::string map = with_objects(
      "<object template='door.tx' x='16'/><object template='door.tx' x='48' height='16'/>");
  CHECK(import("a.tmx", map, {"prop:type=Door=blocked"}) == ".#.#/.#../....");
  CHECK(sources.paths().size() == 2);
  CHECK(import("a.tmx", map, {"none=blocked"}) == "..../..../....");
  CHECK_SAYS(last.rule_used, "warning: prop:type=Door looks like a door");
}

TEST_CASE_FIXTURE(LevelFixture, "objects on an isometric map are measured in tile heights") {
  const std::string map =
      replaced(replaced(with_objects("<object x='32' y='16' width='32' height='16'/>"),
                        "orthogonal", "isometric"),
               "tilewidth=\"16\"", "tilewidth=\"32\"");
  CHECK(import("a.tmx", map, {"layer:A=blocked"}) == "..../..##/....");
}

TEST_CASE_FIXTURE(LevelFixture, "a tile's collision shapes follow its size and flips") {
  const std::string tiles = R"(
      <tile id="0"><image width="32" height="32"/><objectgroup><object x="-0.5" y="-0.5" width="12" height="12"/></objectgroup></tile>
      <tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>)";
  const auto cells = [&](const std::string& gid, const std::string& selector) {
    return import("a.tmx",
                  tmx(3, 2, tileset(tiles) + csv_layer("A", 3, 2, "0,0,0," + gid + ",0,2")),
                  {selector + "=blocked"});
  };
  CHECK(cells("1", "shape:any") == "#../..#");
  CHECK(cells("1", "center:shape:any") == "#../...");
  CHECK(cells("2147483649", "shape:any") == ".#./..#");
  CHECK(cells("1073741825", "shape:any") == ".../#.#");
  CHECK(import("a.tmx", with_objects("<object gid='1' x='32' y='48'/>", tiles),
               {"shape:any=blocked"}) == "..../..#./....");
}

TEST_CASE_FIXTURE(LevelFixture, "an instance's shape replaces its template's, of any kind") {
  folder.write("a.tx",
               "<template><object name='Rock' x='16' width='64' height='48'><polygon points='0,0 "
               "16,0 16,16'/></object></template>");
  const auto cells = [&](const std::string& shape) {
    return import("a.tmx",
                  with_objects("<object template='a.tx' name='' gid='0' width='0' height='0'>" +
                               shape + "</object>"),
                  {"center:prop:name=Rock=blocked"});
  };
  CHECK(cells("<polyline points='0,24 40,24'/>") == "..../###./....");
  CHECK(cells("<ellipse/>") == ".##./####/.##.");
  CHECK(cells("<point/>") == "#.../..../....");
  CHECK(cells("<text>Hello</text>") == "####/####/####");
}

TEST_CASE_FIXTURE(LevelFixture, "a capsule has round ends") {
  CHECK(import("a.tmx",
               tmx(4, 3,
                   "<objectgroup name='A'><object width='160' "
                   "height='128'><capsule/></object></objectgroup>"),
               {"layer:A=blocked"}) == ".###/####/####");
}

TEST_CASE_FIXTURE(LevelFixture,
                  "a tile is drawn at the size and in the way that its tileset says") {
  const auto cells = [&](const std::string& attributes, const std::string& layer) {
    return import("a.tmx",
                  tmx(4, 3,
                      "<tileset firstgid='1' tilewidth='32' tileheight='32' " + attributes +
                          "><tile id='0'><objectgroup><object width='32' "
                          "height='32'/></objectgroup></tile></tileset>" +
                          layer),
                  {"shape:any=blocked"});
  };
  const auto object = [](const std::string& size) {
    return "<objectgroup><object gid='1' y='48' " + size + "/></objectgroup>";
  };
  const std::string layer = csv_layer("A", 4, 3, "0,0,0,0, 0,1,0,0, 0,0,0,0");
  CHECK(cells("", layer) == ".##./.##./....");
  CHECK(cells("tilerendersize='grid'", layer) == "..../.#../....");
  CHECK(cells("tilerendersize='grid'", object("width='0' height='0'")) == "..../##../##..");
  CHECK(cells("", object("width='48' height='0'")) == "..../###./###.");
  CHECK(cells("fillmode='preserve-aspect-fit'", object("width='48' height='16'")) ==
        "..../..../.#..");
  CHECK(cells("fillmode='preserve-aspect-fit'", object("width='16' height='48'")) ==
        "..../#.../....");
}

TEST_CASE_FIXTURE(LevelFixture, "a tile that is turned keeps its bottom left corner") {
  folder.write("box.tx", "<template><object width='16' height='48'/></template>");
  const std::string tall =
      "<tile id='0'><image width='16' height='48'/><objectgroup><object "
      "template='box.tx'/></objectgroup></tile>";
  CHECK(import("a.tmx", tmx(4, 2, tileset(tall) + csv_layer("A", 4, 2, "0,0,0,0, 536870913,0,0,0")),
               {"shape:any=blocked"}) == "..../###.");
}

}  // namespace
}  // namespace pf::test
