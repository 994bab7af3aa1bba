#include "tests/compiler/levels/level_fixture.hpp"

namespace pf::test {
namespace {

/// Maps of two cells, of which the first holds the tile under test.
struct PropertyFixture : LevelFixture {
  static std::string as_xml(const std::string& properties, const std::string& type = {}) {
    return tmx(2, 1,
               tileset("<tile id='0' type='" + type + "'><properties>" + properties +
                       "</properties></tile>") +
                   csv_layer("A", 2, 1, "1,2"));
  }
  static std::string as_json(const std::string& properties, const std::string& type = {}) {
    return R"({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
      "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}],
      "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "class": ")" +
           type + R"(", "properties": )" + properties + "}]}]}";
  }
  /// Those of the selectors that pick the first cell alone, joined by spaces.
  std::string picking(const std::string& map, const Rules& selectors) {
    std::string found;
    for (const std::string& selector : selectors) {
      if (import("maps/a.tmx", map, {"prop:" + selector + "=blocked"}) != "#.") continue;
      found += (found.empty() ? "" : " ") + selector;
    }
    return found;
  }
};

TEST_CASE_FIXTURE(PropertyFixture, "each flag of an enum is a value, but plain text is not split") {
  for (const std::string& map :
       {as_xml("<property name='a' propertytype='F' value='x,y'/><property name='b' value='x,y'/>"
               "<property name='c' type='class'><properties><property name='d' propertytype='F' "
               "value='x,y'/></properties></property>"),
        as_json(R"([{"name": "a", "type": "string", "propertytype": "F", "value": "x,y"},
          {"name": "b", "type": "string", "value": "x,y"}, {"name": "c", "type": "class", "value": {"d": "x,y"}}])")}) {
    CHECK(picking(map, {"a=x", "a=y", "a=x,y", "a=z", "b=x", "b=x,y", "c.d=y"}) ==
          "a=x a=y a=x,y b=x,y c.d=y");
  }
}

TEST_CASE_FIXTURE(PropertyFixture, "each item of a list is a value, however deep it lies") {
  for (const std::string& map :
       {as_xml("<property name='a' type='list'><item value='x'/><item type='list'><item type='int' "
               "value='-3'/></item>"
               "<item type='class'><properties><property name='m' "
               "value='y'/></properties></item></property>"
               "<property name='b' type='list'>\n</property>"),
        as_json(R"([{"name": "a", "type": "list", "value": [{"type": "string", "value": "x"},
          {"type": "list", "value": [{"type": "int", "value": -3}]}, {"type": "class", "value": {"m": "y"}}]},
          {"name": "b", "type": "list", "value": []}])"),
        as_json(R"({"a": ["x", [1, 2, -3], {"m": "y"}], "b": []})")}) {
    CHECK(picking(map, {"a", "a=x", "a=-3", "a=y", "a.m=y", "b"}) == "a a=x a=-3 a.m=y");
  }
}

TEST_CASE_FIXTURE(PropertyFixture, "a number in JSON is the same however it is spelled") {
  const std::string map =
      as_json(R"({"a": 0e99, "b": -2.50, "c": 3e1, "d": 9007199254740993, "e": 1e-340})");
  CHECK(picking(map, {"a=0", "b=-2.5", "c=30", "d=9007199254740993"}) ==
        "a=0 b=-2.5 c=30 d=9007199254740993");
}

TEST_CASE_FIXTURE(PropertyFixture, "a property hides neither a class nor an object's name") {
  for (const std::string& map : {as_xml("<property name='type' value='Wood'/>", "Crate"),
                                 as_json(R"([{"name": "type", "value": "Wood"}])", "Crate")}) {
    CHECK(picking(map, {"type=Crate", "type=Wood", "type=tilelayer"}) == "type=Crate type=Wood");
  }
  const std::string object = "<objectgroup><object name='Gate' type='group'>" +
                             property("name", "East") + "</object></objectgroup>";
  CHECK(picking(tmx(2, 1, object), {"name=Gate", "name=East", "type=group"}) ==
        "name=Gate name=East type=group");
}

TEST_CASE_FIXTURE(PropertyFixture, "an instance's list or class replaces its template's") {
  const auto properties = [](const std::string& word) {
    return "<properties><property name='a' type='list'><item value='" + word +
           "'/></property><property name='c' type='class'>" + property(word, "1") +
           "</property></properties></object>";
  };
  folder.write("maps/a.tx", "<template><object>" + properties("x") + "</template>");
  CHECK(picking(
            tmx(2, 1, "<objectgroup><object template='a.tx'>" + properties("y") + "</objectgroup>"),
            {"a=x", "a=y", "c.x", "c.y"}) == "a=y c.y");
}

TEST_CASE_FIXTURE(PropertyFixture,
                  "a project gives classes their defaults, and enums their names") {
  const std::string project = R"({"folders": ["maps"], "propertyTypes": [
    {"type": "enum", "name": "Who", "storageType": "int", "valuesAsFlags": true, "values": ["Man", "Cart", "Boat"]},
    {"type": "class", "name": "Body", "members": [{"name": "mass", "type": "int", "value": 1},
      {"name": "stops", "type": "int", "propertyType": "Who", "value": 2}]},
    {"type": "class", "name": "Rock", "members": [{"name": "solid", "type": "bool", "value": true},
      {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 9}}]}]})";
  const auto file = folder.write("game.tiled-project", project);
  const Rules selectors{"solid", "body.mass=1", "body.mass=9", "body.stops=Man", "body.stops=Cart"};
  CHECK(picking(as_xml("", "Rock"), selectors) == "solid body.mass=9 body.stops=Cart");
  CHECK(sources.paths().back() == file);
  CHECK_SAYS(last.rule_used, "game.tiled-project");
  CHECK(picking(as_json(R"([{"name": "solid", "type": "bool", "value": false},
      {"name": "body", "type": "class", "propertytype": "Body", "value": {"stops": 5}}])",
                        "Rock"),
                selectors) == "body.mass=1 body.stops=Man");

  folder.write("game.tiled-project", replaced(project, "maps", "other"));
  CHECK(picking(as_xml("", "Rock"), selectors).empty());
  folder.write("game.tiled-project",
               replaced(project, R"("propertyType": "Body")", R"("propertyType": "Rock")"));
  CHECK_SAYS(import("maps/a.tmx", as_xml("", "Rock")), "a member of itself");
}

}  // namespace
}  // namespace pf::test
