#include "tools/draw/text.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "tools/draw/chart.hpp"

namespace pf::test {

using namespace compiler;

TEST_CASE("a name stays text in a table of any form") {
  const Table table{"maps", {"map", "path_us"}, {{"<b a='1'>&\"\\", -1.5}, {"=1,2", std::nullopt}}};
  JsonWriter json;
  write_json(table, json);
  CHECK(json.written() ==
        R"([{"map":"<b a='1'>&\"\\","path_us":-1.5},{"map":"=1,2","path_us":null}])");
  CHECK(csv_text(table) == "map,path_us\n\"<b a='1'>&\"\"\\\",-1.5\n\"'=1,2\",\n");
  for (const std::string& markup :
       {html_text(table), svg_text(scatter_chart(table, "map", "path_us", "path_us"))}) {
    CHECK(markup.find("&lt;b a=&#39;1&#39;&gt;&amp;&quot;") != std::string::npos);
    CHECK(markup.find("<b ") == std::string::npos);
  }
}

TEST_CASE("JSON stays valid whatever the bytes or the number") {
  JsonWriter json;
  json.begin_array();
  json.text("a\n\xFF\u00E9");
  json.number(2);
  json.number(0.5, 3);
  json.number(INFINITY, 3);
  json.end_array();
  CHECK(json.written() == "[\"a\\n\uFFFD\u00E9\",2,0.500,null]");
}

TEST_CASE("no text in a CSV file starts a formula") {
  for (const std::string text : {"=a", "+a", "-a", "@a", "  =a"})
    CHECK(csv_field(text) == "'" + text);
  CHECK(csv_field("\t=a") == "\uFFFD=a");
  CHECK(csv_field("a;=b") == "\"a;=b\"");
  CHECK(csv_field("maze-1") == "maze-1");
}

TEST_CASE("broken bytes and control characters are replaced, and other letters kept") {
  CHECK(clean_text("h\u00F6hle\n\x1B\xFF\xC3") == "h\u00F6hle\uFFFD\uFFFD\uFFFD\uFFFD");
  CHECK(shortened("\u00F6\u00F6\u00F6\u00F6\u00F6\u00F6", 5) == "\u00F6\u00F6...");
}

TEST_CASE("plain tables line up") {
  const Table table{"",
                    {"map", "index_bytes", "x"},
                    {{"\u00F6", 2500.0, 0.12345}, {"long", std::nullopt, 12345.6}}};
  CHECK(plain_text(table) ==
        "map   index bytes      x\n"
        "\u00F6          2.5 kB  0.123\n"
        "long            -  12346\n");
}

}  // namespace pf::test
