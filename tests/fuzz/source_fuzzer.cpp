// Reads any bytes as a source. The first line is the extension, which picks the parser.
#include <string_view>

#include "compiler/import/dimacs.hpp"
#include "compiler/import/grid_import.hpp"
#include "compiler/import/mesh/mesh_import.hpp"
#include "compiler/import/moving_ai.hpp"
#include "pf/compiler/error.hpp"
#include "tests/support/temp_folder.hpp"

namespace {

using namespace pf::compiler;

void read(const pf::test::TempFolder& folder, const std::string& extension, std::string_view text) {
  const std::filesystem::path file = folder.write("input" + extension, text);
  SourceFiles files;
  if (extension == ".png" || extension == ".csv") {
    import_grid(file, {.rules = {{extension == ".png" ? "color:#000000" : "value:1"}}}, files);
  } else if (is_grid_source(file)) {
    import_grid(file, {}, files);
  } else if (is_mesh_source(file)) {
    import_mesh_source(file, {}, files);
  } else if (extension == ".gr") {
    import_dimacs(file, std::nullopt, files);
  } else if (extension == ".co") {
    import_dimacs(folder.write("graph.gr", "p sp 3 1\na 1 2 5\n"), file, files);
  } else if (extension == ".patch") {
    import_patches(file, files);
  } else {
    folder.write("input.patch", "type patch\npatches 1\npatch 0\nheight 1\nwidth 1\nmap\n@\n");
    read_scenario(file);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  static const pf::test::TempFolder folder;
  const std::string_view input(reinterpret_cast<const char*>(bytes), size);
  for (const std::string extension :
       {".map", ".tmx", ".tmj", ".ldtk", ".png", ".csv", ".mesh", ".poly", ".obj", ".gltf", ".glb",
        ".gr", ".co", ".patch", ".scen", ".p2p"}) {
    if (!input.starts_with(extension + "\n")) continue;
    try {
      read(folder, extension, input.substr(extension.size() + 1));
    } catch (const Error&) {
      return 0;
    }
    return 0;
  }
  return -1;
}
