#include <fmt/core.h>

#include <deque>
#include <numeric>
#include <set>

#include "compiler/import/level/formats.hpp"
#include "compiler/import/level/ldtk/layers.hpp"
#include "compiler/import/level/ldtk/worlds.hpp"
#include "compiler/import/limits.hpp"

namespace pf::compiler {
namespace {

/// The grid sizes of the IntGrid layers, or of all layers if there are none.
std::set<int32_t> grid_sizes(const std::vector<const Node*>& levels) {
  std::set<int32_t> of_values;
  std::set<int32_t> of_others;
  for (const Node* level : levels) {
    for (const Node& layer : level->list("layerInstances")) {
      (ldtk::is_int_grid(layer) ? of_values : of_others)
          .insert(layer.integer("__gridSize", 1, ldtk::kMaxGridPixels));
    }
  }
  if (of_values.empty() && of_others.empty()) levels.front()->fail("the level has no layers");
  return of_values.empty() ? of_others : of_values;
}

CellArea room_of(const Node& level, int32_t cell_pixels, bool is_in_world) {
  const auto side = [&](const char* field) {
    return (level.integer(field, 1, kMaxLevelCoordinate) + cell_pixels - 1) / cell_pixels;
  };
  const auto position = [&](const char* field) {
    if (!is_in_world) return 0;
    const int32_t pixels = level.integer(field, -kMaxLevelCoordinate, kMaxLevelCoordinate);
    if (pixels % cell_pixels != 0) {
      level.at(field).fail(fmt::format(
          "level {} lies between the cells of the world's {}-pixel grid; move it, or compile each "
          "level alone",
          level.text("identifier"), cell_pixels));
    }
    return pixels / cell_pixels;
  };
  return {position("worldX"), position("worldY"), side("pxWid"), side("pxHei")};
}

/// A level saved on its own lies in a folder named after its project, which has the definitions.
const Node& project_of(const Document& document, std::deque<Document>& loaded,
                       SourceFiles& sources) {
  if (document.root().find("defs") != nullptr) return document.root();
  for (const char* extension : {".ldtk", ".json"}) {
    std::filesystem::path project = absolute(document.file()).lexically_normal().parent_path();
    project += extension;
    std::error_code error;
    if (is_regular_file(project, error)) return loaded.emplace_back(project, sources).root();
  }
  return document.root();
}

}  // namespace

bool is_ldtk(const Document& document) {
  return document.root().find("defs") != nullptr ||
         document.root().find("layerInstances") != nullptr;
}

Level read_ldtk(const Document& document, const ImportOptions& options, SourceFiles& sources) {
  ldtk::Pick pick = ldtk::pick_levels(document.root(), options.level, options.depth);
  std::deque<Document> loaded;
  for (const Node*& node : pick.levels) {
    if (node->find("layerInstances") != nullptr) continue;
    node = &loaded.emplace_back(node->at("externalRelPath").named_file(), sources).root();
  }
  const std::set<int32_t> sizes = grid_sizes(pick.levels);
  const int32_t cell_pixels =
      std::accumulate(sizes.begin(), sizes.end(), 0, std::gcd<int32_t, int32_t>);

  Level level{.file = document.file()};
  for (const Node* node : pick.levels)
    level.rooms.push_back(room_of(*node, cell_pixels, pick.is_world));
  level.set_area(std::accumulate(level.rooms.begin(), level.rooms.end(), CellArea{}, joined));

  const Node& project = project_of(document, loaded, sources);
  const Node& definitions = project.find("defs") != nullptr ? project.at("defs") : project;
  for (size_t index = 0; index < pick.levels.size(); ++index) {
    const ldtk::Placement placement{definitions, level.rooms[index], cell_pixels, sizes.size() > 1};
    for (const Node& layer : pick.levels[index]->list("layerInstances")) {
      ldtk::add_layer(layer, placement, level);
    }
  }
  return level;
}

}  // namespace pf::compiler
