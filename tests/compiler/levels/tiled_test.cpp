#include <fmt/core.h>

#include <utility>

#include "tests/compiler/levels/level_fixture.hpp"

namespace pf::test {
namespace {

/// The same six tiles, two of them flipped, under each compression.
const std::string six_gids = "1,0,2147483649,\n0,0,1610612738";
const std::vector<std::pair<std::string, std::string>> packed_gids = {
    {"", "AQAAAAAAAAABAACAAAAAAAAAAAACAABg"},
    {"zlib", "eJxjZIAARgaGBiiTgYmBIQEABygA5Q=="},
    {"gzip", "H4sIAAAAAAACA2NkgABGBoYGKJOBiYEhAQBSsl3LGAAAAA=="},
    {"zstd", "KLUv/SAYnQAAWAEAAQAAgAACAABgAgAg6wFgAQ=="}};

std::string packed_tmx(int height, const std::string& compression, const std::string& data) {
  return tmx(
      3, height,
      tileset() + fmt::format("<layer name='Walls' width='3' height='{}'>"
                              "<data encoding='base64' compression='{}'>\n  {}\n</data></layer>",
                              height, compression, data));
}

std::string tmj(const std::string& layers, const std::string& tiles = {}) {
  return R"({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
"infinite": false, "tilesets": [{"firstgid": 1, "name": "land")" +
         tiles + R"(}],
"layers": [)" +
         layers + "]}\n";
}

std::string json_layer(const std::string& name, const std::string& fields) {
  return R"({"type": "tilelayer", "width": 3, "height": 2, "name": ")" + name + "\", " + fields +
         "}";
}

TEST_CASE_FIXTURE(LevelFixture, "every encoding of a layer gives the same cells") {
  for (const auto& [compression, data] : packed_gids) {
    CHECK(import("a.tmx", packed_tmx(2, compression, data)) == "#.#/..#");
    CHECK(import(
              "a.tmj",
              tmj(json_layer(
                  "Walls", fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")",
                                       compression, data)))) == "#.#/..#");
  }
  CHECK(import("a.tmx", tmx(3, 2,
                            tileset() + "<layer name='Walls' width='3' height='2'><data>"
                                        "<tile gid='1'/><tile/><tile gid='2147483649'/> <tile "
                                        "gid='0'/><tile/><tile gid='2'/></data></layer>")) ==
        "#.#/..#");
  for (const std::string& text :
       as_people_save(tmx(3, 2, tileset() + csv_layer("Walls", 3, 2, six_gids)))) {
    CHECK(import("my é.TMX", text, {"tile:0=blocked", "tile:1=2"}) == "#.#/..2");
  }
  for (const std::string& text :
       as_people_save(tmj(json_layer("Walls", "\"data\": [" + six_gids + "]")))) {
    CHECK(import("a.json", text) == "#.#/..#");
  }
  CHECK(import("a.json", "// A note\n" + tmj(json_layer("Walls", R"("data": [1,0,0,0,0,0,])"))) ==
        "#../...");
}

TEST_CASE_FIXTURE(LevelFixture, "data that does not match its stated size is refused") {
  for (const auto& [compression, data] : packed_gids) {
    CHECK_SAYS(import("a.tmx", packed_tmx(1, compression, data)),
               "a.tmx:3: the data holds more tiles");
    CHECK_SAYS(import("a.tmx", packed_tmx(16384, compression, data)), "holds 6 tiles, too few");
    CHECK_SAYS(import("a.tmx", packed_tmx(2, compression, data.substr(0, 20))),
               compression.empty() ? "too few" : "damaged");
  }
  CHECK(import("a.tmx", packed_tmx(2, "", std::string(packed_gids[0].second).insert(8, "\n "))) ==
        "#.#/..#");
  CHECK_SAYS(import("a.tmx", packed_tmx(2, "", "AAAA*AAA")), "not base64");
  CHECK_SAYS(import("a.tmx", packed_tmx(2, "lzma", "AAAA")), "\"lzma\" is not supported");
}

TEST_CASE_FIXTURE(LevelFixture, "tile properties are read from both JSON layouts, through groups") {
  const std::string layers = R"({"type": "group", "name": "G", "layers": [)" +
                             json_layer("A", "\"data\": [" + six_gids + "]") + "]}";
  CHECK(import("a.tmj", tmj(layers, R"(, "tileproperties": {"1": {"solid": true}})"),
               {"prop:solid=blocked"}) == ".../..#");
  const std::string map = tmj(layers, R"(, "tiles": [{"id": 0, "properties": [
      {"name": "ground", "type": "class", "value": {"depth": 2.5}}]}])");
  CHECK(import("a.tmj", map, {"prop:ground.depth=2.5=blocked", "layer:G/A=4"}) == "#.#/..4");
}

TEST_CASE_FIXTURE(LevelFixture,
                  "external tilesets are read and recorded, and each numbers its own tiles") {
  const std::string map = tmx(3, 1,
                              tileset() + R"(<tileset firstgid="9" source="tile sets\sea.tsj"/>)" +
                                  csv_layer("A", 3, 1, "2,10,9"));
  CHECK_SAYS(import("a.tmx", map), "sea.tsj, which is missing");
  const auto sea = folder.write("tile sets/sea.tsj", R"({"name": "sea", "tilewidth": 16,
      "tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}]})");
  CHECK(import("a.tmx", map) == ".#.");
  CHECK(sources.paths() == std::vector{folder.path() / "a.tmx", sea});
  CHECK_SAYS(import("a.tmx", map, {"tile:1=blocked"}), "could mean tile:land:1 or tile:sea:1");
  CHECK(import("a.tmx", map, {"tile:land:1=blocked", "tile:0=3"}) == "#.3");
}

TEST_CASE_FIXTURE(LevelFixture, "an infinite map spans its tiles and keeps their coordinates") {
  const std::string map =
      replaced(tmx(99, 99, tileset() + R"(<layer name="Walls"><data encoding="csv">
      <chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk>
      <chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk></data></layer>)"),
               "infinite=\"0\"", "infinite=\"1\"");
  CHECK(import("a.tmx", map) == "#.../...#");
  CHECK(last.map.origin.x == -3);
  CHECK(last.map.origin.y == -1);
  CHECK_SAYS(import("a.tmx", replaced(map, "x=\"0\"", "x=\"20000\"")), "spans 20004x2 cells");
}

TEST_CASE_FIXTURE(LevelFixture, "an offset layer moves to the nearest cells, with a warning") {
  CHECK(import("a.tmx",
               tmx(3, 1,
                   tileset() + "<group offsetx='14'>" + csv_layer("A", 3, 1, "1,0,1") + "</group>"),
               {"layer:A=blocked"}) == ".#.");
  CHECK_SAYS(last.rule_used, "warning: layer A is offset by 14,0");
}

TEST_CASE_FIXTURE(LevelFixture, "what cannot be read is refused with its line and cause") {
  const std::string map = tmx(3, 2, tileset() + csv_layer("Walls", 3, 2, six_gids));
  CHECK_SAYS(import("a.tmx", replaced(map, "orthogonal", "oblique")),
             "a.tmx:2: \"oblique\" maps are not");
  CHECK_SAYS(import("a.tmx", replaced(map, "orthogonal", "staggered\" staggeraxis=\"z")),
             "staggeraxis must be x or y");
  CHECK_SAYS(import("a.tmx", tmx(16385, 1, "")), "width must be a whole number from 1 to 16384");
  CHECK_SAYS(import("a.tmx", replaced(map, "1,0,", "1,x,")), "a tile must be");
  CHECK_SAYS(import("a.tmx", replaced(map, tileset(), "")), "none of the map's tilesets");
  CHECK_SAYS(import("a.tmx", replaced(map, "land\" tilewidth=\"16",
                                      "a name too long to be stored in place\" tilewidth=\"x")),
             "tilewidth must be a number");
  CHECK_SAYS(import("a.tmx", replaced(map, "</layer>", "</group>")), "a.tmx:4: bad XML");
  CHECK_SAYS(import("a.tmx", "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>"), "entities");
  CHECK_SAYS(import("a.json", "{\n\"a\": 1\n\"b\": 2}"), "a.json:3: bad JSON");
  CHECK_SAYS(import("a.json", "{\"name\": \"package\"}"), "neither a Tiled map nor");
  CHECK_SAYS(import("a.json", "{\"a\":" + std::string(1 << 20, '[')), "nests deeper");
  std::string groups;
  std::string layers;
  for (int count = 0; count < 300; ++count) {
    groups += "<group>";
    layers += csv_layer("A", 16384, 16384, "");
  }
  CHECK_SAYS(import("a.tmx", tmx(1, 1, groups)), "nests deeper");
  CHECK_SAYS(import("a.tmx", tmx(1, 1, layers)), "the limit for all of them");
}

TEST_CASE_FIXTURE(LevelFixture, "a file that starts past a limit is refused unread") {
  // Reading as far as the zero byte would give another message.
  const std::string tail = std::string(2 << 20, ' ') + '\0';
  CHECK_SAYS(import("a.tmx", tmx(16385, 1, tail)), "width must be a whole number");
  CHECK_SAYS(import("a.tmj", R"({"height": 16385, "infinite": false,)" + tail), "height must be");
  CHECK_SAYS(import("a.tmj", R"({"height": 16385, "infinite": true,)" + tail), "binary");
  CHECK_SAYS(import("a.json", "{\"a\":" + std::string(300, '[') + tail), "nests deeper");
  CHECK_SAYS(import("a.csv", std::string(20000, ',') + '\n' + tail), "cells a row");
}

TEST_CASE_FIXTURE(LevelFixture, "a map cut short anywhere is refused") {
  for (const std::string& map : {packed_tmx(2, "zlib", packed_gids[1].second),
                                 tmj(json_layer("Walls", "\"data\": [" + six_gids + "]"))}) {
    for (size_t size = 0; size + 1 < map.size(); ++size)
      CHECK_SAYS(import("a.tmx", map.substr(0, size)), "a.tmx:");
  }
}

TEST_CASE_FIXTURE(LevelFixture, "the x and y of a layer are in tiles") {
  const Rules rules{"layer:A=blocked"};
  CHECK(
      import("a.tmx",
             tmx(3, 2, tileset() + replaced(csv_layer("A", 1, 1, "1"), "name", "x='2' y='1' name")),
             rules) == ".../..#");
  CHECK(import("a.tmj", tmj(json_layer("A", R"("x": -1, "y": 1, "data": [0,1,0,1,1,1])")), rules) ==
        ".../#..");
  const std::string objects = tmx(
      3, 2,
      "<objectgroup name='A' x='1' y='1'><object x='16' width='16' height='16'/></objectgroup>");
  CHECK(import("a.tmx", objects, rules) == ".../..#");
  CHECK(import("a.tmx",
               replaced(replaced(objects, "orthogonal", "isometric"), "tilewidth=\"16",
                        "tilewidth=\"32"),
               rules) == ".../..#");
}

TEST_CASE_FIXTURE(LevelFixture, "an infinite map may hold a layer in one piece") {
  const std::string map = tmj(json_layer("Walls", R"("startx": -4, "data": [1,0,0,0,0,1])"));
  CHECK(import("a.tmj", replaced(map, "false", "true")) == "#../..#");
  CHECK(last.map.origin.x == -4);
}

}  // namespace
}  // namespace pf::test
