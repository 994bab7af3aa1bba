#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/import/level/formats.hpp"
#include "compiler/import/level/tiled/layers.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"
#include "runtime/grid/moves.hpp"

namespace pf::compiler {
namespace {

using tiled::Layer;

struct Layers {
  std::vector<Layer> of_tiles;
  std::vector<Layer> of_objects;
};

Layer inside(const Layer& group, const Node& node, const tiled::Project& project) {
  Layer layer = group;
  layer.node = &node;
  const std::string name = node.text("name");
  layer.names.push_back(layer_label(name));
  layer.path = group.path.empty() ? name : group.path + '/' + name;
  if (layer.path != name) layer.names.push_back({"layer:" + layer.path, Role::kAlias});
  layer.traits = {};
  layer.traits.add(node, project);
  layer.traits.inherit(group.traits);
  layer.offset = {group.offset.x + node.real("offsetx"), group.offset.y + node.real("offsety")};
  layer.position = {group.position.x + node.real("x"), group.position.y + node.real("y")};
  return layer;
}

/// Hidden layers count too: collision is often hidden.
void collect_layers(const Layer& group, const tiled::Project& project, Layers& layers) {
  const Node* json_layers = group.node->find("layers");
  for (const Node& node : (json_layers != nullptr ? json_layers : group.node)->children) {
    const std::string kind = json_layers != nullptr ? node.text("type") : node.name;
    if (kind == "layer" || kind == "tilelayer")
      layers.of_tiles.push_back(inside(group, node, project));
    if (kind == "objectgroup") layers.of_objects.push_back(inside(group, node, project));
    if (kind == "group") collect_layers(inside(group, node, project), project, layers);
  }
}

StaggeredLayout read_stagger(const Node& map, const tiled::Projection& projection, bool is_hex) {
  const auto is = [&](const char* name, const char* chosen, const char* usual) {
    const std::string value = map.text(name);
    if (!is_one_of(value, {"", chosen, usual})) {
      map.at(name).fail(
          fmt::format("{} must be {} or {}, not {}", name, chosen, usual, excerpt(value)));
    }
    return is_one_of(value, {chosen});
  };
  const bool columns = is("staggeraxis", "x", "y");
  const rt::Moves moves =
      with_stagger(is_hex ? rt::Moves::kHex : rt::Moves::kDiamonds,
                   (columns ? 2 : 0) + (is("staggerindex", "even", "odd") ? 1 : 0));
  // Tiled lays these maps out with even sizes.
  const auto even = [](double pixels) { return std::max(2 * std::floor(pixels / 2), 2.0); };
  const double width = even(projection.tile_width);
  const double height = even(projection.tile_height);
  return {static_cast<pf_moves>(moves), width, height,
          is_hex ? std::clamp(map.real("hexsidelength"), 0.0, columns ? width : height) : 0};
}

tiled::Projection read_projection(const Node& map) {
  if (map.find("orientation") == nullptr) {
    map.fail(
        "this is neither a Tiled map nor an LDtk project; if it is a tileset, a template or a "
        "world, name the map that uses it");
  }
  const Node& orientation = map.at("orientation");
  if (!is_one_of(orientation.value, {"orthogonal", "isometric", "hexagonal", "staggered"})) {
    orientation.fail(
        fmt::format("{} maps are not supported; only orthogonal, isometric, hexagonal and "
                    "staggered ones are",
                    excerpt(orientation.value)));
  }
  tiled::Projection projection{
      is_one_of(orientation.value, {"isometric"}),
      static_cast<double>(map.integer("tilewidth", 1, kMaxLevelCoordinate)),
      static_cast<double>(map.integer("tileheight", 1, kMaxLevelCoordinate))};
  if (is_one_of(orientation.value, {"hexagonal", "staggered"}))
    projection.staggered =
        read_stagger(map, projection, is_one_of(orientation.value, {"hexagonal"}));
  return projection;
}

/// Adds up the stated sizes before anything is inflated.
void find_chunks(std::vector<Layer>& layers, bool is_infinite) {
  int64_t cells = 0;
  for (Layer& layer : layers) {
    layer.chunks = tiled::chunks_of(*layer.node, is_infinite);
    for (const tiled::Chunk& chunk : layer.chunks) {
      cells += int64_t{chunk.area.width} * chunk.area.height;
    }
    if (cells > kMaxLayerCells) {
      layer.node->fail(
          fmt::format("the layers so far hold {} cells; the limit for all of them is {}", cells,
                      kMaxLayerCells));
    }
  }
}

}  // namespace

void check_tiled_head(const Document& head) {
  const Node& root = head.root();
  // In JSON, "infinite" may be still to come.
  if (root.flag("infinite") || (root.name != "map" && root.find("infinite") == nullptr)) return;
  for (const char* side : {"width", "height"}) {
    if (root.find(side) != nullptr) root.integer(side, 1, kMaxGridSide);
  }
}

Level read_tiled(const Document& map, SourceFiles& sources) {
  const Node& root = map.root();
  const tiled::Projection projection = read_projection(root);
  const bool is_infinite = root.flag("infinite");
  Level level{.file = map.file()};
  if (projection.staggered) level.layout = projection.staggered->moves;
  if (!is_infinite) {
    level.set_area({.width = root.integer("width", 1, kMaxGridSide),
                    .height = root.integer("height", 1, kMaxGridSide)});
  }
  const tiled::Project project(map.file(), sources);
  level.note = project.note();
  Layers layers;
  collect_layers({.node = &root}, project, layers);
  find_chunks(layers.of_tiles, is_infinite);

  tiled::Tilesets tilesets(root, project, sources);
  tiled::LayerReader reader(projection, project, tilesets, level);
  CellArea spanned;
  for (const Layer& layer : layers.of_tiles) spanned = joined(spanned, reader.add_tiles(layer));
  // The size that an infinite map states means nothing.
  if (is_infinite) level.set_area(spanned);
  for (const Layer& layer : layers.of_objects) reader.add_objects(layer);
  return level;
}

}  // namespace pf::compiler
