#include <fmt/format.h>

#include "compiler/geometry/convert.hpp"
#include "compiler/geometry/merge_faces.hpp"
#include "compiler/geometry/shrink.hpp"
#include "compiler/import/mesh/mesh_import.hpp"
#include "pf/compiler/compile.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/output/guard.hpp"
#include "tools/pfc/shared/build_flags.hpp"
#include "tools/pfc/shared/console.hpp"

namespace pf::cli {
namespace {

void check_flags(const Arguments& arguments, const std::string& format) {
  if (format != ".mesh" && format != ".poly" && format != ".map" && format != ".obj") {
    throw UsageError("-o must name a .mesh, .poly, .map or .obj file");
  }
  if (arguments.has("cells") != (format == ".map")) {
    throw UsageError("--cells is needed for a .map, and is for nothing else");
  }
  if (arguments.has("merge") && format != ".mesh") throw UsageError("--merge is for a .mesh");
}

std::string converted(const compiler::MeshMap& mesh, const std::string& format,
                      const Arguments& arguments, std::string& note) {
  if (format == ".obj") return obj_text(mesh);
  if (format == ".poly") return poly_text(mesh);
  if (format == ".mesh") return mesh_text(arguments.has("merge") ? merge_faces(mesh) : mesh);
  const double cells = arguments.real("cells", 1e-9, 1e9, 1);
  const compiler::GridMap grid = grid_of_mesh(mesh, cells);
  note = fmt::format("{}x{} cells; the first row's first cell starts at {},{} in the source",
                     grid.width, grid.height, grid.origin.x / cells, grid.origin.y / cells);
  return map_text(grid);
}

int run_convert(const Arguments& arguments) {
  const std::filesystem::path source = arguments.file("SOURCE");
  const std::filesystem::path output = arguments.required("output");
  const std::string format = compiler::lower_extension(output);
  check_flags(arguments, format);
  Console console;
  compiler::BuildOptions options = read_build_flags(arguments);
  options.progress = [&](std::string_view stage, int percent) { console.progress(stage, percent); };

  if (!compiler::is_mesh_source(source)) {
    throw compiler::InputError(source, "expected a .mesh, .poly, .obj, .gltf or .glb file");
  }
  const compiler::Source read = import_source(source, options);
  const auto& mesh = std::get<compiler::MeshMap>(read.maps[0]);
  if (mesh.areas.empty() && !options.import.rules.empty())
    throw UsageError("--blocked is for .obj and glTF files");
  OutputGuard guard(arguments);
  guard.add_inputs(read.files);
  std::string text;
  std::string note;
  try {
    text = converted(shrink_mesh(mesh, options.radius), format, arguments, note);
  } catch (const compiler::Error& error) {
    throw compiler::InputError(source, error.what());
  }
  guard.write({.file = output, .converted_from = source}, text);
  for (const std::string& line : read.notes)
    console.say(fmt::format("{}: {}", output.string(), line));
  if (!note.empty()) console.say(fmt::format("{}: {}", output.string(), note));
  return 0;
}

}  // namespace

Command convert_command() {
  return {
      "convert", "Turn a mesh, polygon map or baked scene into a mesh, polygons or a grid",
      "SOURCE -o OUT.mesh|OUT.poly|OUT.map|OUT.obj [OPTIONS]",
      Options{{"output,o", "FILE", "its extension picks the format"},
              {"cells", "K", "cells in one unit of length, for a .map"},
              {"merge", nullptr, "merge a .mesh's faces into larger convex ones"},
              {"radius", "R", "first shrink the ground for a round agent"},
              {"blocked", "SELECTOR", "take out the ground of material:NAME or object:NAME", true},
              {"cost", "SELECTOR=blocked", "the same as --blocked", true},
              {"config", "FILE", "read options as pfc build does"}} +
          scene_flags() + force_flag(),
      run_convert};
}

}  // namespace pf::cli
