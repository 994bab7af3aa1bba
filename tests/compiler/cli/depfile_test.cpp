// Depfiles are checked by the programs that read them.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <chrono>

#include "tests/compiler/cli/shell.hpp"

namespace pf::test {
namespace {

/// A level and its tileset, built into `artifact` by make, ninja, or CMake with the generator
/// `tool`.
class LevelBuild : public Shell {
 public:
  LevelBuild(const std::string& tool, const std::string& artifact) : tool_(tool) {
    write("build.sh", fmt::format("pfc build level.tmx --blocked prop:solid "
                                  "--rebuild -o '{}' --depfile level.d\n",
                                  artifact));
    write("Makefile", "all: $(OUT)\n%.pfa: level.tmx\n\tsh build.sh\n-include level.d\n");
    write("build.ninja", "rule pfc\n  command = sh build.sh\n  depfile = level.d\n  deps = gcc\n" +
                             fmt::format("build {}: pfc level.tmx\n", artifact));
    write("CMakeLists.txt",
          fmt::format("cmake_minimum_required(VERSION 3.22)\nproject(maps NONE)\n"
                      "include(\"{}/../../tools/cmake/pf_add_map.cmake\")\n"
                      "pf_add_map(maps level.tmx OUTPUT {} OPTIONS --blocked prop:solid)\n",
                      PF_TEST_MAPS, artifact));
    if (tool == "make") {
      tool_ = fmt::format("make -r 'OUT={}'", boost::replace_all_copy(artifact, ";", "\\;"));
    } else if (tool != "ninja") {
      tool_ = fmt::format("{{ test -d out || cmake -B out -G '{}'; }} && cmake --build out", tool);
    }
  }

  void use_tileset(const std::string& name) const {
    write(name, R"(<tileset name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">)"
                R"(<tile id="1"><properties><property name="solid" type="bool" value="true"/>)"
                R"(</properties></tile></tileset>)");
    std::string escaped;
    for (const char letter : name)
      escaped += letter > 0 ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    write("level.tmx",
          fmt::format(R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" )"
                      R"(tileheight="8"><tileset firstgid="1" source="{}"/><layer name="l" )"
                      R"(width="2" height="1"><data encoding="csv">1,2</data></layer></map>)",
                      escaped));
  }

  /// Builds, and says whether pfc ran.
  bool runs_pfc() const {
    const Outcome outcome = run(tool_);
    INFO(outcome.out, outcome.errors);
    CHECK(outcome.status == 0);
    return (outcome.out + outcome.errors).find(": wrote ") != std::string::npos;
  }

  /// Dates a file ahead, since an edit might fall in the same tick of the clock as the last build.
  void edit(const std::string& name) const {
    last_write_time(path() / name,
                    std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
  }

  /// pfc.exe cannot make the link through which a depfile names some inputs, and so always runs.
  void check_settles(const std::string& tileset) const {
    CHECK(runs_pfc() == (is_windows_pfc() && tileset.find_first_of("=;'&%~") != std::string::npos));
  }

 private:
  std::string tool_;
};

TEST_CASE("Make and Ninja follow a tileset of any name, and survive its renaming") {
  for (const std::string tool : {"make", "ninja"}) {
    for (const std::string name :
         {"plain.tsx", "a=b.tsx", "a;b.tsx", "it's.tsx", "r&d.tsx", "a b #1 $2 c:d (e) {f}!.tsx",
          "100%.tsx", "[a]*?.tsx", "a|b^<c>`\".tsx", "~村.tsx", "tab\tand\nline.tsx"}) {
      if (is_windows_pfc() && name.find_first_of(":*|\t") != std::string::npos) continue;
      INFO(tool, " with ", name);
      const LevelBuild build(tool, "level.pfa");
      build.use_tileset(name);
      CHECK(build.runs_pfc());
      build.check_settles(name);
      build.edit(name);
      CHECK(build.runs_pfc());

      remove(build.path() / name);
      build.use_tileset("renamed.tsx");
      CHECK(build.runs_pfc());
      CHECK(!build.runs_pfc());
    }
  }
}

TEST_CASE("Make and Ninja rebuild an artifact of any name") {
  for (const std::string tool : {"make", "ninja"}) {
    for (const std::string name : {"a=b.pfa", "a;b.pfa", "r&d.pfa", "100%.pfa"}) {
      INFO(tool, " with ", name);
      const LevelBuild build(tool, name);
      build.use_tileset("a=b.tsx");
      CHECK(build.runs_pfc());
      build.check_settles("a=b.tsx");
      build.edit("a=b.tsx");
      CHECK(build.runs_pfc());
    }
  }
}

TEST_CASE("so does pf_add_map, with either generator") {
  for (const std::string generator : {"Unix Makefiles", "Ninja"}) {
    CAPTURE(generator);
    const std::string tileset = "a=b;it's&.tsx";
    const LevelBuild build(generator, "a=b.pfa");
    build.use_tileset(tileset);
    CHECK(build.runs_pfc());
    build.check_settles(tileset);
    build.edit(tileset);
    CHECK(build.runs_pfc());

    remove(build.path() / tileset);
    build.use_tileset("renamed.tsx");
    CHECK(build.runs_pfc());
  }
}

TEST_CASE("Make keeps asking for a map that failed among others") {
  const Shell shell;
  shell.write("Makefile",
              "built/g.pfa:\n\tpfc build a.map g.gr -o built --depfile maps.d\n"
              "-include maps.d\n");
  CHECK(shell.run("make").status == 0);
  CHECK(shell.run("make -q").status == 0);
  shell.write("g.co", "Not coordinates.\n");
  CHECK(shell.run("make -B").status != 0);
  CHECK(shell.run("make -q").status != 0);
}

}  // namespace
}  // namespace pf::test
