#include "compiler/import/level/tiled/tilesets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/import/text_reader.hpp"

namespace pf::compiler::tiled {
namespace {

using Point = Outline::Point;

/// Before version 1.2, JSON kept tiles under their ids.
uint32_t id_of(const Node& tile) {
  uint32_t id = 0;
  return parse_number(tile.name, id) ? id : tile.integer("id", 0, kGidMask);
}

double image_side(const Node& tileset, const Node* tile, const std::string& side) {
  double pixels = tileset.real("tile" + side, 1);
  if (tile != nullptr) {
    if (const Node* image = tile->find("image")) pixels = image->real(side, pixels);
    pixels = tile->real(side, tile->real("image" + side, pixels));
  }
  return std::max(pixels, 1.0);
}

Projection editor_projection(const Node& tileset) {
  const Node* grid = tileset.find("grid");
  if (grid == nullptr || grid->text("orientation") != "isometric") return {};
  return {true, std::max(grid->real("width"), 1.0), std::max(grid->real("height"), 1.0)};
}

Point flipped(Point point, uint32_t gid) {
  if ((gid & kTransposed) != 0) std::swap(point.x, point.y);
  return {(gid & kFlippedX) != 0 ? 1 - point.x : point.x,
          (gid & kFlippedY) != 0 ? 1 - point.y : point.y};
}

std::vector<Outline> read_shapes(const Node& tileset, std::span<const Object> objects, Point size,
                                 uint32_t gid) {
  // Shapes drawn by hand stray a little past the image, which must not block the next cell.
  constexpr double kEdge = 1e-4;
  const Projection projection = editor_projection(tileset);
  const Point origin = projection.is_isometric
                           ? Point{projection.tile_width / 2, size.y - projection.tile_height}
                           : Point{};
  std::vector<Outline> shapes;
  for (const Object& object : objects) {
    // A point on a tile is a place to attach something, not an obstacle.
    if (object.having_shape().flag("point")) continue;
    for (Point& point : shapes.emplace_back(screen_outline(object, projection)).points) {
      point = flipped({std::clamp((origin.x + point.x) / size.x, kEdge, 1 - kEdge),
                       std::clamp((origin.y + point.y) / size.y, kEdge, 1 - kEdge)},
                      gid);
    }
  }
  return shapes;
}

const Node* find_tile(const std::map<uint32_t, const Node*>& tiles, uint32_t id) {
  const auto found = tiles.find(id);
  return found == tiles.end() ? nullptr : found->second;
}

}  // namespace

Tilesets::Tilesets(const Node& map, const Project& project, SourceFiles& sources)
    : project_(project), sources_(sources) {
  add_tilesets(map);
}

const Node& Tilesets::load(const Node& path) {
  const std::filesystem::path file = path.named_file();
  return documents_.try_emplace(weakly_canonical(file), file, sources_).first->second.root();
}

void Tilesets::add_tilesets(const Node& owner) {
  const auto [numbering, is_new] = numbering_.try_emplace(owner.document);
  if (!is_new) return;
  for (const Node* entry : each(owner, "tileset")) {
    const Node* source = entry->find("source");
    // Tiled's own rule tiles are built into the editor.
    const bool is_file = source != nullptr && !source->value.starts_with(":/");
    const Node& tileset = is_file ? load(*source) : *entry;
    if (is_file && tileset.find("tilewidth") == nullptr)
      tileset.fail("this is not a Tiled tileset");
    numbering->second[entry->integer("firstgid", 1, kGidMask)] = &index(tileset);
  }
}

const Tilesets::Tileset& Tilesets::index(const Node& node) {
  if (tilesets_.contains(&node)) return tilesets_[&node];
  Tileset tileset{.name = node.text("name"), .node = &node};
  const auto has_same_name = [&](const auto& other) { return other.second.name == tileset.name; };
  if (std::ranges::any_of(tilesets_, has_same_name)) {
    tileset.name += fmt::format("@{}", tilesets_.size() + 1);
  }
  for (const Node* tile : each(node, "tile")) tileset.tiles[id_of(*tile)] = tile;
  for (const Node& tile : node.list("tileproperties")) tileset.old_properties[id_of(tile)] = &tile;
  return tilesets_[&node] = std::move(tileset);
}

Object Tilesets::with_template(const Node& object) {
  const Node* path = object.find("template");
  if (path == nullptr) return {object};
  const Node& root = load(*path);
  add_tilesets(root);
  return {object, &root.at("object")};
}

Tile Tilesets::tile(const Node& user, uint32_t gid) {
  const auto& numbering = numbering_.at(user.document);
  const auto after = numbering.upper_bound(gid & kGidMask);
  if (after == numbering.begin()) {
    user.fail(fmt::format("tile {} belongs to none of the map's tilesets", gid & kGidMask));
  }
  const auto [first_gid, tileset] = *std::prev(after);
  const uint32_t id = (gid & kGidMask) - first_gid;
  const Node& set = *tileset->node;
  const Node* node = find_tile(tileset->tiles, id);

  // Not one initializer: GCC 12 destroys a nested aggregate twice if a later member throws.
  Tile tile;
  tile.label = {fmt::format("tile:{}", id), Role::kListed, tileset->name,
                fmt::format("gid {}", gid & kGidMask)};
  tile.size = {image_side(set, node, "width"), image_side(set, node, "height")};
  tile.alignment = set.text("objectalignment");
  tile.is_transposed = (gid & kTransposed) != 0;
  tile.fills_cell = set.text("tilerendersize") == "grid";
  tile.keeps_aspect = set.text("fillmode") == "preserve-aspect-fit";
  if (const Node* offset = set.find("tileoffset"))
    tile.offset = {offset->real("x"), offset->real("y")};
  if (const Node* old = find_tile(tileset->old_properties, id)) {
    tile.traits.add_properties(old->children, project_);
  }
  if (node != nullptr) {
    tile.traits.add(*node, project_);
    if (const Node* group = node->find("objectgroup")) {
      std::vector<Object> objects;
      for (const Node* object : each(*group, "object")) objects.push_back(with_template(*object));
      tile.shapes = read_shapes(set, objects, tile.size, gid);
    }
  }
  return tile;
}

}  // namespace pf::compiler::tiled
