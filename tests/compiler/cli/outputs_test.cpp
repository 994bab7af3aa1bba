#include <doctest/doctest.h>

#include <vector>

#include "tests/compiler/cli/shell.hpp"

namespace pf::test {
namespace {

/// Two commands that write different bytes to the file that is named after them.
struct Writer {
  std::string first, second, extension;
};

std::vector<Writer> every_writer() {
  const std::string bench = "bench a.map --method astar --rows 1 --seconds 0.001 ";
  return {{"build a.map -o", "build a.map --moves 4 -o", ".pfa"},
          {"build a.map -o", "build g.gr -o", ".bin"},
          {"build a.map -o a.bin --depfile", "build g.gr -o g.pfa --depfile", ".tsx"},
          {"draw a.map --size 32 -o", "draw a.map --size 48 -o", ".png"},
          {"draw a.map --size 32 -o", "draw a.map --size 48 -o", ".svg"},
          {"generate random --width 8 -o", "generate maze --width 16 -o", ".map"},
          {"convert p.poly --cells 1 -o", "convert p.poly --cells 2 -o", ".map"},
          {"convert p.poly -o", "convert p.poly --radius 1 -o", ".mesh"},
          {"convert p.poly -o", "convert p.poly --radius 1 -o", ".poly"},
          {"scen a.map --buckets 2 -o", "scen a.map --buckets 3 -o", ".scen"},
          {"scen g.gr --buckets 2 -o", "scen g.gr --by random --buckets 3 -o", ".p2p"},
          {bench + "--report", bench + "--moves 4 --report", ".html"}};
}

struct OutputShell : Shell {
  OutputShell() { write("p.poly", "polygon 1\n1 0\n4 0 0 8 0 8 8 0 8\n"); }

  void check_keeps(const std::string& file, const std::string& words,
                   const std::string& reason = "would replace") const {
    const std::string before = read(file);
    const Outcome outcome = pfc(words);
    INFO(words, ": ", outcome.errors);
    CHECK((outcome.status != 0 && outcome.says(reason)));
    CHECK(read(file) == before);
  }

  void check_replaces(const std::string& file, const std::string& words) const {
    const std::string before = read(file);
    out(words);
    CHECK_MESSAGE(read(file) != before, words);
  }
};

TEST_CASE("each command replaces its own output silently, and anything else only with --force") {
  const auto to = [](const std::string& command, const std::string& file) {
    return command + " " + file;
  };
  for (const auto& [first, second, extension] : every_writer()) {
    const OutputShell shell;
    const std::string file = "out" + extension;
    const std::string link = "link" + extension;
    shell.write(file, "Someone's work.\n");
    create_symlink(std::filesystem::path(file), shell.path() / link);
    shell.check_keeps(file, to(first, file), "--force");
    shell.check_keeps(file, to(first, link), "--force");
    shell.check_replaces(file, to(first, file + " --force"));
    shell.check_replaces(file, to(second, link));
    CHECK(is_symlink(shell.path() / link));

    // As mktemp leaves it.
    shell.write(file, "");
    shell.check_replaces(file, to(first, file));

    if (first.ends_with("build a.map -o")) continue;  // Nobody edits an artifact.
    shell.write(file, shell.read(file) + "\tAn edit, saved in place.\n");
    shell.check_keeps(file, to(second, file), "--force");
  }
}

TEST_CASE_FIXTURE(OutputShell, "not even --force replaces an input, under any of its names") {
  write("pfc.ini", "moves = 4\n");
  write("g.co", "p aux sp co 3\nv 1 0 0\nv 2 1 0\nv 3 2 0\n");
  out("build a.map -o a.pfa");
  REQUIRE(run("ln a.map hard.pfa && ln -s a.map soft.png && ln pfc.ini ini.svg && "
              "ln -s a.pfa a.scen && ln -s p.poly p.mesh && ln -s a.map a.html && "
              "mkdir built && ln -s ../g.gr built/a.pfa")
              .status == 0);
  for (const auto& [victim, words] : std::vector<std::pair<std::string, std::string>>{
           {"a.map", "build a.map -o a.map"},
           {"a.map", "build a.map -o hard.pfa"},
           {"g.gr", "build a.map g.gr -o built"},
           {"g.co", "build g.gr -o g.co"},
           {"g.co", "build g.gr -o g.pfa --depfile g.co"},
           {"pfc.ini", "build a.map -o a.pfa --config pfc.ini --depfile pfc.ini"},
           {"a.map", "draw a.map -o soft.png"},
           {"pfc.ini", "draw a.map --config pfc.ini -o ini.svg"},
           {"a.pfa", "scen a.pfa -o a.scen"},
           {"p.poly", "convert p.poly -o p.mesh"},
           {"a.map", "bench a.map --method astar --rows 1 --seconds 0.001 --report a.html"}}) {
    check_keeps(victim, words + " --force");
  }
}

TEST_CASE_FIXTURE(OutputShell, "a name forgotten before a wildcard costs no level") {
  write_map("b.map", ".....\n");
  check_keeps("a.map", "build -o *.map --force");
  check_keeps("a.map", "build -o built --depfile *.map --force");
  out("draw a.map -o drawn.png");
  write("lv1.png", read("drawn.png"));
  out("build a.map -o lv2.pfa");
  check_keeps("lv1.png", "draw --size 32 -o lv?.p*");
}

TEST_CASE_FIXTURE(OutputShell, "a config file cannot grant --force") {
  write("pfc.ini", "force = true\n");
  write("notes.svg", "Keep this.\n");
  check_keeps("notes.svg", "draw a.map -o notes.svg --config pfc.ini");
  check_keeps("notes.svg", "build a.map -o notes.svg --config pfc.ini");
  check_keeps("notes.svg", "build a.map -o notes.svg --rebuild");
}

TEST_CASE_FIXTURE(OutputShell, "a map that pfc wrote is a source once it has been built from") {
  out("generate rooms --width 32 -o lv.map");
  out("build lv.map -o elsewhere/");
  check_keeps("lv.map", "generate maze --width 32 -o lv.map", "has been built");
  // The same bytes are no loss, and do not make the map ours again.
  out("generate rooms --width 32 -o lv.map");
  check_keeps("lv.map", "convert p.poly --cells 1 -o lv.map", "has been built");

  // A build that converts a map and then compiles it can run again.
  out("convert p.poly -o p.mesh");
  out("build p.mesh -o p.pfa");
  write("q.poly", "polygon 1\n1 0\n3 0 0 9 0 9 9\n");
  check_keeps("p.mesh", "convert q.poly -o p.mesh", "has been built");
  write("p.poly", read("q.poly"));
  check_replaces("p.mesh", "convert p.poly -o p.mesh");
}

TEST_CASE_FIXTURE(OutputShell, "two outputs of one command are never the same file") {
  out("build a.map -o a.bin");
  REQUIRE(run("ln -s a.bin a.d && mkdir built && ln -s g.pfa built/a.pfa").status == 0);
  check_keeps("a.bin", "build a.map -o a.bin --depfile ./a.bin --force");
  check_keeps("a.bin", "build a.map -o a.bin --depfile a.d --force");
  if (is_windows_pfc()) return;  // Wine shows no link whose target is missing.
  CHECK(pfc("build a.map g.gr -o built").says("would replace"));
  CHECK(!has("built/g.pfa"));
}

TEST_CASE_FIXTURE(OutputShell, "a depfile replaces no artifact, makefile or compiler's depfile") {
  out("build g.gr -o g.bin");
  check_keeps("g.bin", "build a.map -o a.pfa --depfile g.bin");
  for (const char* text : {"a.pfa: a.map\n\tpfc build a.map -o a.pfa\n", "game.o: game.c\n",
                           "a.pfa: a.map ; pfc build a.map -o a.pfa\n", "Notes:\n"}) {
    write("old.d", text);
    check_keeps("old.d", "build a.map -o a.pfa --depfile old.d");
    CHECK(!has("a.pfa"));
  }
  write("old.d", "a.pfa: a.map\n");  // As release 0.1.0 wrote it.
  check_replaces("old.d", "build a.map -o a.pfa --depfile old.d");
}

TEST_CASE_FIXTURE(OutputShell, "links are written through, and streams are written to" *
                                   doctest::skip(is_windows_pfc())) {
  REQUIRE(run("ln -s later.pfa dangling.pfa && ln -s loop.pfa loop.pfa").status == 0);
  out("build a.map -o dangling.pfa");
  CHECK((is_symlink(path() / "dangling.pfa") && has("later.pfa")));
  CHECK(pfc("build a.map -o loop.pfa").status == 1);

  CHECK(run("pfc build a.map -o /dev/stdout | cat").out == read("later.pfa"));
  write("log", "Earlier.\n");
  out("build a.map -o a.pfa --depfile /dev/stdout >>log");
  CHECK(read("log") == "Earlier.\na.pfa: a.map\na.map:\n");
  CHECK(run("mkfifo pipe; pfc build a.map -o pipe & timeout 20 cat pipe").out == read("a.pfa"));
  CHECK(is_fifo(path() / "pipe"));
}

}  // namespace
}  // namespace pf::test
