// What each operating system does in its own way. `tools/dev windows` runs these on pfc.exe.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <vector>

#include "tests/compiler/cli/shell.hpp"

namespace pf::test {
namespace {

std::string names_of_drafts(const Shell& shell) { return shell.run("ls -A | grep '^.pfc-'").out; }

TEST_CASE_FIXTURE(Shell, "names may be in any script, and paths longer than 260 characters") {
  out("build a.map -o plain.pfa");
  const std::string part(100, 'x');
  for (const std::string& folder : {std::string("Größe 村 🗺"), fmt::format("{0}/{0}/{0}", part)}) {
    CAPTURE(folder);
    const std::string name = folder + "/карта";
    write(name + ".map", read("a.map"));
    const std::string build = fmt::format("build '{0}.map' -o '{0}.pfa' --depfile '{0}.d'", name);
    CHECK(pfc(build).says(name + ".pfa: wrote"));
    CHECK(pfc(build).says("up to date"));
    CHECK(read(name + ".pfa") == read("plain.pfa"));
    CHECK(read(name + ".d").find("/карта.map:\n") != std::string::npos);
    out(fmt::format("query '{}.pfa' --from 0,0 --to 1,1", name));
    out(fmt::format("draw '{0}.pfa' -o '{0}.png' --size 32", name));
    out(fmt::format("draw '{0}.pfa' -o '{0}.png' --size 48", name));
    CHECK(pfc(fmt::format("inspect '{}.map'", name)).says(name + ".map"));
  }
}

TEST_CASE_FIXTURE(Shell,
                  "an artifact is replaced while a reader has it open, and the reader goes on") {
  out("build a.map -o a.pfa --compress none");
  std::string trips = "version 1\n";
  for (int row = 0; row < 20000; ++row) trips += "0\ta.map\t5\t3\t0\t0\t1\t2\t2.41421356\n";
  write("a.scen", trips);
  const std::string answers = out("query a.pfa --scen a.scen --json");
  // The reader's answers fill the pipe, so it waits with the file open until `cat` starts.
  const Outcome outcome =
      run("pfc query a.pfa --scen a.scen --json | "
          "{ read -r first && pfc build g.gr -o a.pfa && echo \"$first\" && cat; }");
  INFO(outcome.errors);
  CHECK((outcome.status == 0 && outcome.out == answers));
  CHECK(out("inspect a.pfa --json").find(R"("kind":"graph")") != std::string::npos);
  CHECK(names_of_drafts(*this).empty());
}

TEST_CASE_FIXTURE(Shell, "Ctrl-C during a write leaves a whole file, and no draft") {
  const std::string generate = "generate random --width 4096 -o ";
  out(generate + "whole.map");
  // The signal is sent once the draft appears. A shell's background jobs would ignore it.
  run("env --default-signal=INT pfc " + generate + "big.map & " +
      "until set -- .pfc-*.tmp; [ -e \"$1\" ] || [ -e big.map ] || ! kill -0 $!; do :; done; "
      "kill -INT $!; wait");
  CHECK((read("big.map") == read("whole.map")));
  CHECK(names_of_drafts(*this).empty());

  // At any other time it stops pfc at once.
  const Outcome stopped =
      run("timeout -s INT -k 20 1 pfc build whole.map -o a.pfa --index ch --threads 1");
  CHECK((stopped.status == 124 && !has("a.pfa")));
}

TEST_CASE_FIXTURE(Shell, "a selector's wildcards mean the same on every platform") {
  write("m.obj",
        "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nusemtl floor\nf 1 2 3\nusemtl [水]ab.ab\nf 1 3 4\n");
  const auto picks = [&](const std::string& pattern) {
    return pfc("build m.obj -o m.pfa --blocked 'material:" + pattern + "'").status == 0;
  };
  for (const char* pattern : {"[水]ab.ab", "[?]*", "*ab", "*a?.**b*"})
    CHECK_MESSAGE(picks(pattern), std::string(pattern));
  for (const char* pattern : {"[?\?\?]*", "*a", "*ab.ab?", "[f]loor"})
    CHECK_MESSAGE(!picks(pattern), std::string(pattern));
}

TEST_CASE_FIXTURE(Shell, "a copy of pfc's output is someone's work") {
  out("draw a.map --size 32 -o a.svg");
  // Wine keeps a file's streams beside it, and Windows copies them with the file.
  run("cp a.svg b.svg; cp a.svg:pfc.output b.svg:pfc.output");
  CHECK(pfc("draw a.map --size 48 -o b.svg").says("--force"));
}

TEST_CASE_FIXTURE(Shell,
                  "pfc.exe follows Windows' rules for names" * doctest::skip(!is_windows_pfc())) {
  write("levels/one.map", read("a.map"));
  write("levels/two.MAP", read("a.map"));
  write("levels/three.map_old", "Not a map.");
  out(R"(build 'levels\*.map' -o 'built\' --depfile maps.d)");
  CHECK(read("maps.d") ==
        "built/one.pfa: levels/one.map\nbuilt/two.pfa: levels/two.MAP\n"
        "levels/one.map:\nlevels/two.MAP:\n");
  CHECK(pfc("build 'none*.map' -o built").says("none*.map"));
  CHECK(pfc("build a.map -o a.bin --depfile A.BIN").says("would replace"));
  CHECK(pfc("build a.map -o a.pfa --depfile A.MAP --force").says("would replace"));
  out("build a.map -o NUL");
  CHECK(!has("NUL"));

  out(fmt::format("build 'Z:{}/a.map' -o a.pfa --depfile a.d", path().string()));
  CHECK(read("a.d").starts_with("a.pfa: Z:/"));
}

TEST_CASE_FIXTURE(Shell, "pfc.exe writes the same bytes as pfc for Linux" *
                             doctest::skip(!is_windows_pfc())) {
  const std::string maps = PF_TEST_MAPS;
  std::vector<std::string> builds{
      maps + "/village.map --index labels,ch,hpa,trees --agent walker=1 --agent cart=2",
      maps + "/village.map --index labels,ch --moves any",
      maps + "/village.map --index labels,ch,hpa --cost S=2.57",
      maps + "/../../docs/examples/scene/courtyard.gltf --bake",
      maps + "/streets.gr --index labels,ch",
      maps + "/quarry.poly --index labels,ch --agent walker=0 --agent cart=1.25",
      maps + "/../../docs/examples/game/levels/yard.tmx --blocked prop:solid"};
  for (const char* seed :
       {"floors.obj", "three.mesh", "tiny.csv --blocked value:1", "tiny.ldtk",
        "tiny.png --blocked not:color:#ffffff", "tiny.tmj --blocked prop:collides=true"})
    builds.push_back(maps + "/../fuzz/seeds/" + seed);
  for (const std::string& build : builds) {
    CAPTURE(build);
    out("build " + build + " -o windows.pfa --rebuild");
    const std::string native = (programs() / "pfc").string();
    REQUIRE(run(fmt::format("'{}' build {} -o linux.pfa --rebuild", native, build)).status == 0);
    CHECK((read("windows.pfa") == read("linux.pfa")));
  }
}

}  // namespace
}  // namespace pf::test
