#include <doctest/doctest.h>

#include <tuple>
#include <vector>

#include "tests/compiler/cli/shell.hpp"

namespace pf::test {

TEST_CASE("query prints one JSON object a line, for each kind of question") {
  const Shell shell;
  CHECK(shell.out("build a.map -o a.pfa --link 1,0:3,0=2:one-way").empty());
  const std::vector<std::pair<std::string, std::string>> answers{
      {"--from 0,0 --to 1,2", R"({"status":"ok","cost":2.414214,"path":[[0,0],[1,2]]})"},
      {"--from 0,0 --to 0,2 --steps", R"({"status":"ok","cost":2,"path":[[0,0],[0,1],[0,2]]})"},
      {"--from 1,0 --to 3,0",
       R"({"status":"ok","cost":2,"path":[[1,0],[3,0]],"links":[{"link":0,"point":1}]})"},
      {"--from 3,0 --to 1,0", R"({"status":"no_path"})"},
      {"--from 1,0 --to 3,0 --switch-off 0", R"({"status":"no_path"})"},
      {"--from 2,0 --to 1,0", R"({"status":"start_blocked"})"},
      {"--from 0,0 --to 1,0 --close 1,0", R"({"status":"goal_blocked"})"},
      {"--from 0,0 --to=-1,0", R"({"status":"out_of_bounds"})"},
      {"--from 4,0 --to 0,0 --closest", R"({"status":"partial","cost":1,"path":[[4,0],[3,0]]})"},
      {"--from 4,0 --to 1e10,0 --closest", R"({"status":"partial","cost":0,"path":[[4,0]]})"},
      {"--from 4,0 --to 0,0 --closest --distance", R"({"status":"partial","cost":1})"},
      {"--from 2,2 --to 4,2 --step-out --distance", R"({"status":"ok","cost":2})"},
      {"--from 0,0 --to 4,0 --next", R"({"status":"ok","next":[1,0]})"},
      {"--from 0,0 --to 4,0 --reachable", R"({"status":"ok"})"},
      {"--from 0,0 --to 4,0 --sight", R"({"status":"no_path"})"},
      {"--from 0,0 --to 4,0 --to 0,1 --nearest",
       R"({"status":"ok","cost":1,"index":1,"target":[0,1]})"},
      {"--from 4,0 --to 0,0 --to 4,2 --matrix", R"({"status":"ok","costs":[null,2]})"},
      {"--from 0,1 --to 2,1 --beside --sides-only",
       R"({"status":"ok","cost":1,"path":[[0,1],[1,1]],"target":[2,1]})"},
      {"--from 4,0 --to 0,0 --goal-size 2,1 --within 2 --distance", R"({"status":"ok","cost":1})"},
      {"--from 4,0 --to 1,0 --within 2 --in-sight", R"({"status":"no_path"})"},
      {"--from 0,0 --to 4,2 --to 0,2 --any-of --distance", R"({"status":"ok","cost":2})"},
      {"--from 0,0 --to 0,2 --layer 0,1=0.5 --distance", R"({"status":"ok","cost":2.5})"},
      {"--from 0,0 --to 0,2 --layer 0,1:1,1=closed", R"({"status":"no_path"})"},
      {"--to 0,0 --flow --limit 2 --layer 0,1:1,1=closed --layer 1,0=9",
       R"({"status":"ok","cell":[0,0],"cost":0,"next":[0,0]})"},
      {"--to 0,0 --flow --limit 0", R"({"status":"ok","cell":[0,0],"cost":0,"next":[0,0]})"},
  };
  for (const auto& [question, answer] : answers)
    CHECK(shell.out("query a.pfa --json " + question) == answer + "\n");

  shell.write("m.obj", "v 0 0 0\nv 8 0 0\nv 8 0 8\nv 0 0 8\nf 1 4 3 2\n");
  shell.out("build m.obj -o m.pfa --up y");
  CHECK(
      shell.out("query m.pfa --json --from 1,4 --to 9,4 --within 3 --in-sight --rise 1 --distance")
          .starts_with(R"({"status":"ok","cost":5)"));

  shell.out("build g.gr -o g.pfa");
  shell.write("g.p2p", "p aux sp p2p 2\nq 1 3\nq 3 1\n");
  CHECK(shell.out("query g.pfa --scen g.p2p --json") ==
        "{\"status\":\"ok\",\"cost\":9,\"path\":[1,2,3]}\n{\"status\":\"no_path\"}\n");
}

TEST_CASE("inspect and bench print the fields that scripts rely on") {
  const Shell shell;
  shell.out("build a.map -o a.pfa --index ch");
  shell.write("a.scen", "version 1\n0\ta.map\t5\t3\t0\t0\t1\t2\t2.41421356\n");
  const std::string json =
      shell.out("inspect a.pfa --json") + shell.out("bench a.pfa --scen a.scen --method ch --json");
  for (const char* field :
       {R"("kind":"grid","width":5,"height":3)", R"("options":["--index=ch"])",
        R"("source_hash":")", R"("name":"ch","stored_bytes":)", R"({"method":"ch")",
        R"("distance_us":)", R"("path_us":)", R"("steps_us":)", R"("p99_us":)", R"("frame_us":)"}) {
    CHECK_MESSAGE(json.find(field) != std::string::npos, std::string(field));
  }
}

TEST_CASE("bad usage exits with 2, bad input with 1, and neither prints a result") {
  const Shell shell;
  shell.out("build a.map -o a.pfa --index ch");
  shell.write("cut.pfa", shell.read("a.pfa").substr(0, 100));
  const std::vector<std::tuple<std::string, int, std::string>> failures{
      {"frobnicate", 2, "unknown command"},
      {"build a.map", 2, "--output is required"},
      {"build a.map -o b.pfa --index fast", 2, "labels, ch, hpa, trees"},
      {"query a.pfa --from 0,0", 2, "--from and --to"},
      {"query a.pfa --from 0.5,0 --to 1,1", 2, "whole numbers"},
      {"query a.pfa --from 0,0 --to 1,1 --close 0.5,1", 2, "whole numbers"},
      {"query a.pfa --from 0,0 --to 1,1 --closest --matrix", 2, "--closest is only for"},
      {"query a.pfa --from 0,0 --to 1,1 --limit 3", 2, "--limit is only for"},
      {"query a.pfa --from 0,0 --to 1,1 --in-sight", 2, "--in-sight is only for"},
      {"query a.pfa --from 0,0 --to 1,1 --layer 0,0=-1", 2, "from 0 to 655.34"},
      {"query a.pfa --from 0,0 --to 1,1 --layer 0,0:9,0=1", 1, "off this map"},
      {"query a.pfa --from 0,0 --to 1,1 --method labels", 1, "--index labels"},
      {"query a.pfa --from 0,0 --to 1,1 --agent boat", 1, "no agent 'boat'"},
      {"build missing.map -o b.pfa", 1, "missing.map"},
      {"build a.map -o ''", 2, "needs a name"},
      {"build g.gr -o b.pfa --link 1:3=1", 2, "for grids and meshes"},
      {"build g.gr -o b.pfa --moves 4", 1, "only for grids"},
      {"inspect a.map", 1, "not a pfc artifact"},
      {"verify cut.pfa", 1, "truncated"},
  };
  for (const auto& [words, status, message] : failures) {
    const Outcome outcome = shell.pfc(words);
    const std::string story = words + ": " + outcome.errors;
    CHECK_MESSAGE((outcome.status == status && outcome.says(message) && outcome.out.empty()),
                  story);
  }
  CHECK(!shell.has("b.pfa"));
}

TEST_CASE("a scenario's edits come between the rows of a batch") {
  const Shell shell;
  shell.out("build a.map -o a.pfa");
  shell.write("a.patch", "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n@@\n");
  shell.write("a.scen",
              "version 2\nheight 3\nwidth 5\ncost 1 octile\npatch a.patch\ncommands\n"
              "Q 0 0 0 0 2 2\nP 0 0 0 1\nQ 0 0 0 0 2 -1\n");
  CHECK(shell.out("query a.pfa --scen a.scen --matrix --json") ==
        "{\"status\":\"ok\",\"costs\":[2,2]}\n{\"status\":\"ok\",\"costs\":[null,null]}\n");
}

TEST_CASE("a failed write leaves the old artifact whole, and no draft" *
          doctest::skip(is_windows_pfc())) {
  const Shell shell;
  shell.out("build a.map -o a.pfa");
  const std::string old = shell.read("a.pfa");
  const auto file_count = [&] {
    return std::distance(std::filesystem::directory_iterator(shell.path()), {});
  };
  const auto before = file_count();
  const Outcome outcome = shell.pfc("build a.map -o a.pfa --compress none", "ulimit -f 1;");
  CHECK((outcome.status == 1 && outcome.says("cannot write a.pfa")));
  CHECK(shell.read("a.pfa") == old);
  CHECK(file_count() == before);
}

TEST_CASE("an artifact is up to date until its map or its options change") {
  for (const std::string options :
       {"", " --cost S=2.57 --blocked T --moves 4 --budget 1.5MiB --compress none",
        " --agent 'big tank=2' --agent boat=1 --agent-cost boat:S=blocked --index ch,trees",
        " --link 0,0:4,0=0.1 --link 1,1:3,2=7:one-way --cluster-size 4 --levels 2"}) {
    CAPTURE(options);
    const Shell shell;
    const std::string build = "build a.map -o a.pfa" + options;
    CHECK(shell.pfc(build).says("wrote"));
    CHECK(shell.pfc(build).says("up to date"));
    CHECK(shell.pfc(build + " --force").says("wrote"));
    CHECK(shell.pfc(build + " --rebuild").says("wrote"));
    shell.write_map("a.map", "..@..\r\n..@.S\r\n..@..\r\n");
    shell.out("verify a.pfa --source a.map --samples 20");

    shell.write_map("a.map", "..@..\n..@.S\n.....\n");
    const Outcome stale = shell.pfc("verify a.pfa --source a.map --samples 0");
    CHECK((stale.status == 1 && stale.says("stale")));
    CHECK(shell.pfc(build).says("wrote"));
    CHECK(shell.pfc(build + " --trees 3").says("wrote"));
  }
}

TEST_CASE("one bad map among many fails alone, and the depfile keeps it out of date") {
  const Shell shell;
  shell.write_map("bad.map", ".....\n..?..\n");
  shell.write("g.co", "p aux sp co 3\nv 1 0 0\nv 2 1 0\nv 3 2 0\n");
  const Outcome outcome = shell.pfc("build a.map bad.map g.gr -o 'my maps' --depfile maps.d");
  CHECK((outcome.status == 1 && outcome.says("bad.map:6:") && outcome.says("1 of 3")));
  CHECK(
      (shell.has("my maps/a.pfa") && shell.has("my maps/g.pfa") && !shell.has("my maps/bad.pfa")));
  CHECK(shell.read("maps.d") ==
        "my\\ maps/a.pfa: a.map\nmy\\ maps/bad.pfa: .pfc-inputs/never-made\n"
        "my\\ maps/g.pfa: g.co g.gr\n.pfc-inputs/never-made:\na.map:\ng.co:\ng.gr:\n");
}

TEST_CASE("a config file gives options, and the command line wins") {
  const Shell shell;
  shell.write("pfc.ini", "# Shared by every level.\nindex = ch\nmoves = 4\ncost = S=3\n");
  shell.out("build a.map -o a.pfa --config pfc.ini --index labels --depfile a.d");
  shell.out("build a.map -o b.pfa --index labels --moves 4 --cost S=3");
  CHECK(shell.read("a.pfa") == shell.read("b.pfa"));
  CHECK(shell.read("a.d") == "a.pfa: a.map pfc.ini\na.map:\npfc.ini:\n");
  CHECK(shell.out("scen a.map --config pfc.ini") == shell.out("scen a.map --moves 4 --cost S=3"));
  shell.write("pfc.ini", "colour = red\n");
  const Outcome outcome = shell.pfc("build a.map -o a.pfa --config pfc.ini");
  CHECK((outcome.status == 1 && outcome.says("pfc.ini:1:")));
  shell.write("pfc.ini", "quiet = No\nbake = %value%\n");
  CHECK(shell.pfc("build a.map --config pfc.ini").says("pfc.ini:2: bake must be true or false"));
  CHECK(shell.pfc("build a.map --%canonical_option%").says("'--%canonical_option%'"));
}

TEST_CASE("a config file means the same however it was typed and saved") {
  const Shell shell;
  shell.out("build a.map -o clean.pfa --index ch,hpa --cost S=3");
  for (const char* text : {"# Old line ends.\rindex = ch,hpa\rcost = S=3\r",
                           "\xEF\xBB\xBFIndex\t=\tch, hpa\r\n\r\n; Swamp.\r\nCOST=S=3# Slow.",
                           "index = \"ch,hpa\"  # Both.\ncost = 'S=3'\n"}) {
    shell.write("pfc.ini", text);
    shell.out("build a.map -o a.pfa --config pfc.ini --force");
    CHECK(shell.read("a.pfa") == shell.read("clean.pfa"));
  }
  shell.write("a.csv", "0,1\n");
  shell.write("pfc.ini", "blocked = color:#ff0000 # Red.\n");
  CHECK(shell.pfc("build a.csv -o a.pfa --config pfc.ini").says("#ff0000"));
}

}  // namespace pf::test
