#include "compiler/geometry/convert.hpp"
#include "tools/generate/grids.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/output/guard.hpp"
#include "tools/pfc/shared/build_flags.hpp"
#include "tools/pfc/shared/subject.hpp"

namespace pf::cli {
namespace {

compiler::GridMap generate(const Arguments& arguments) {
  const std::vector<std::string> styles{"random", "rooms", "maze"};
  const std::array<std::string, 3> own_flags{"blocked", "room", "corridor"};
  const size_t style = parse_choice(arguments.file("STYLE"), "STYLE", styles);
  for (size_t other = 0; other < styles.size(); ++other) {
    if (other != style && arguments.has(own_flags[other]))
      throw UsageError("--" + own_flags[other] + " is for the style " + styles[other]);
  }
  const auto cells = [&](const char* name, uint32_t otherwise) {
    return static_cast<int32_t>(arguments.integer(name, 1, rt::kMaxGridSide, otherwise));
  };
  const int32_t width = cells("width", 256);
  const int32_t height = cells("height", width);
  const uint32_t seed = read_seed(arguments);
  if (style == 0)
    return compiler::generate_noise(width, height, arguments.real("blocked", 0, 100, 20) / 100,
                                    seed);
  if (style == 1) return compiler::generate_rooms(width, height, cells("room", 15), seed);
  return compiler::generate_maze(width, height, cells("corridor", 4), seed);
}

int run_generate(const Arguments& arguments) {
  const std::filesystem::path output = arguments.required("output");
  if (output.extension() != ".map") throw UsageError("-o must name a .map file");
  OutputGuard(arguments).write({output}, map_text(generate(arguments)));
  return 0;
}

}  // namespace

Command generate_command() {
  return {"generate", "Make a grid to try things on", "random|rooms|maze -o OUT.map [OPTIONS]",
          Options{{"output,o", "FILE", "the map"},
                  {"width", "N", "in cells (default 256)"},
                  {"height", "N", "default: the width"},
                  {"blocked", "PERCENT", "random: how many cells are walls (default 20)"},
                  {"room", "N", "rooms: open cells on a room's side (default 15)"},
                  {"corridor", "N", "maze: a corridor's width (default 4)"}} +
              seed_flag() + force_flag(),
          run_generate};
}

}  // namespace pf::cli
