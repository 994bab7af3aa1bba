#include "pf/compiler/scenario.hpp"

#include "tests/compiler/import/import_checks.hpp"
#include "tests/support/grid_oracle.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

using namespace compiler;

const std::string edits_header =
    "version 2\nheight 3\nwidth 4\ncost 1 octile\npatch my walls.patch\ncommands\n";

Scenario read_rows(const std::string& text, const std::string& name = "a.scen") {
  const TempFolder folder;
  folder.write("my walls.patch", "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n@.\n");
  return read_scenario(folder.write(name, text));
}

std::string scenario_refusal(const std::string& text) {
  return error_from([&] { read_rows(text); });
}

TEST_CASE("version 1 rows keep whole, fractional and negative coordinates") {
  for (const std::string& text : as_people_save(
           "version 1.0\n0 a.map 9 8 1 2 3 4 2.83\n0\tmy map 2\t9\t8\t-1.5\t2\t3\t4.25\t0\n")) {
    const Scenario scenario = read_rows(text);
    CHECK(scenario.kind == Scenario::Kind::kPoints);
    CHECK(scenario.width == 9);
    CHECK(scenario.height == 8);
    REQUIRE(scenario.trips.size() == 2);
    CHECK(scenario.trips[0].start.y == 2);
    CHECK(scenario.trips[0].goal.x == 3);
    CHECK(scenario.trips[1].start.x == -1.5);
    CHECK(scenario.trips[1].goal.y == 4.25);
  }
}

TEST_CASE("version 2 places each edit among the trips") {
  const Scenario scenario =
      read_rows(edits_header + "Q 0 0 0 3 2 3.8\nP 0 0 2 1\nQ 0 1 1 2 1 -1\n");
  CHECK(scenario.kind == Scenario::Kind::kEdits);
  CHECK(scenario.width == 4);
  CHECK(scenario.trips.size() == 2);
  CHECK(scenario.patches.at(0).terrain == grid_from({"#."}).terrain);
  REQUIRE(scenario.edits.size() == 1);
  CHECK(scenario.edits[0].before_trip == 1);
  CHECK(scenario.edits[0].corner.x == 2);
  CHECK(scenario.edits[0].corner.y == 1);
}

TEST_CASE("node queries use the graph's numbers, whether the file counts from one or zero") {
  for (const char* text : {"c x\np aux sp p2p 1\nq 1 7\n", "p aux sp p2p-zero 1\nq 0 6"}) {
    const Scenario scenario = read_rows(text, "a.P2P");
    CHECK(scenario.kind == Scenario::Kind::kNodes);
    CHECK(scenario.trips.at(0).start.x == 1);
    CHECK(scenario.trips.at(0).goal.x == 7);
  }
}

TEST_CASE("a bad scenario is refused with its line and cause") {
  CHECK_SAYS(scenario_refusal("0 a.map 9 8 1 2 3 4 2\n"), "a.scen:1: a scenario starts with");
  CHECK_SAYS(scenario_refusal("version 1.1\n"), "version 1.1 is not supported");
  CHECK_SAYS(scenario_refusal("version 1\n0 a.map 1 2 3 4 2\n"), "a.scen:2: row has 7 fields");
  CHECK_SAYS(scenario_refusal("version 1\n0 a 9 8 1 2 3 4 2\n0 b 7 8 1 2 3 4 2\n"),
             "one map to a file");
  CHECK_SAYS(scenario_refusal(edits_header + "P 0 1 0 0\n"), "a.scen:7: the patch must be");
  CHECK_SAYS(scenario_refusal(edits_header + "P 0 0 3 0\n"),
             "x must be a whole number from 0 to 2");
}

}  // namespace
}  // namespace pf::test
