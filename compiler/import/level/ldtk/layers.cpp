#include "compiler/import/level/ldtk/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/import/level/shapes.hpp"
#include "compiler/import/limits.hpp"

namespace pf::compiler::ldtk {
namespace {

using Point = Outline::Point;

/// A definition that the file lacks reads as an empty one, as for a level without its project.
const Node& or_empty(const Node* definition) {
  static const Node empty;
  return definition == nullptr ? empty : *definition;
}

/// Each item of an array is a value. A point, a tile or a reference only counts as being set.
void add_field(const Node& value, Values& values) {
  if (value.children.empty()) {
    values.insert(value.value);
  } else if (!value.children[0].name.empty()) {
    values.insert("true");
  } else {
    for (const Node& item : value.children) add_field(item, values);
  }
}

Point read_pair(const Node& pair) {
  if (pair.children.size() != 2) pair.fail(pair.name + " must be two numbers");
  return {pair.parse_real(pair.children[0].value), pair.parse_real(pair.children[1].value)};
}

class LayerReader {
 public:
  LayerReader(const Node& layer, const Placement& placement, Level& level)
      : layer_(layer),
        placement_(placement),
        level_(level),
        definition_(
            or_empty(placement.definitions.find_item("layers", "uid", layer.text("layerDefUid")))),
        name_(layer.text("__identifier")),
        grid_pixels_(layer.integer("__gridSize", 1, kMaxGridPixels)),
        offset_{layer.real("__pxTotalOffsetX"), layer.real("__pxTotalOffsetY")} {}

  void add_values() {
    const CellArea& room = placement_.room;
    const int32_t scale = grid_pixels_ / placement_.cell_pixels;
    // A layer with a negative offset is wider than its level, and one with a large offset is empty.
    const int32_t width = layer_.integer("__cWid", 0, 2 * kMaxGridSide);
    const int32_t height = layer_.integer("__cHei", 0, 2 * kMaxGridSide);
    const Node& data = layer_.at("intGridCsv");
    if (std::ssize(data.numbers) != int64_t{width} * height) {
      data.fail(fmt::format("layer {} holds {} values, but its size is {}x{}", name_,
                            data.numbers.size(), width, height));
    }
    const int32_t left =
        room.x + static_cast<int32_t>(std::round(offset_.x / placement_.cell_pixels));
    const int32_t top =
        room.y + static_cast<int32_t>(std::round(offset_.y / placement_.cell_pixels));
    CellSorter sorter(
        level_,
        [&](uint32_t value) { return &level_.add_mark(value_labels(value), {.caveat = caveat()}); },
        room);
    for (int32_t y = 0; y < height; ++y) {
      sorter.add_row(left, top + y * scale,
                     std::span(data.numbers).subspan(static_cast<size_t>(y) * width, width), scale);
    }
  }

  void add_tiles(std::span<const Node> tiles) {
    if (tiles.empty()) return;
    const Node& tileset = or_empty(
        placement_.definitions.find_item("tilesets", "uid", layer_.text("__tilesetDefUid")));
    std::string caveat;
    const int32_t side = tile_side(tileset, caveat);
    // Tiles of whole cells keep their size when they are offset. Others take all that they overlap.
    const bool is_whole_cells =
        side % placement_.cell_pixels == 0 && grid_pixels_ % placement_.cell_pixels == 0;
    CellSorter sorter(level_, [&](uint32_t id) {
      return &level_.add_mark(tile_labels(tileset, id), {.caveat = caveat});
    });
    const Point pivot{definition_.real("tilePivotX"), definition_.real("tilePivotY")};
    for (const Node& tile : tiles) {
      // The pivot of the tile lies on that of its grid square, and a flip mirrors it in the square.
      const int32_t flips = tile.find("f") != nullptr ? tile.integer("f", 0, 3) : 0;
      Point corner = read_pair(tile.at("px"));
      corner.x += ((flips & 1) != 0 ? 1 - pivot.x : pivot.x) * (grid_pixels_ - side);
      corner.y += ((flips & 2) != 0 ? 1 - pivot.y : pivot.y) * (grid_pixels_ - side);
      const Mark covered = cells_of(corner, {static_cast<double>(side), static_cast<double>(side)});
      const uint32_t id = tile.integer("t", 0, INT32_MAX);
      for (const Run& run : is_whole_cells ? *covered.centers : covered.runs)
        sorter.add_run(id, run);
    }
  }

  void add_entity(const Node& entity) {
    Properties properties{{"type", {entity.text("__identifier")}}};
    for (const Node& tag : entity.list("__tags")) properties[tag.value].insert("true");
    for (const Node& field : entity.list("fieldInstances")) {
      add_field(or_empty(field.find("__value")), properties[field.text("__identifier")]);
    }
    Labels labels = property_labels(properties);
    // Entities come and go in play, so a name alone does not make one a wall.
    for (Label& label : labels) {
      if (label.role == Role::kHint) label.role = Role::kListed;
    }
    labels.push_back(layer_label(name_));
    const Point size{entity.real("width", grid_pixels_), entity.real("height", grid_pixels_)};
    const Point position = read_pair(entity.at("px"));
    const Point pivot = read_pair(entity.at("__pivot"));
    level_.add_mark(labels,
                    cells_of({position.x - pivot.x * size.x, position.y - pivot.y * size.y}, size));
  }

 private:
  /// In pixels. A layer that is finer than the cells is there to place detail within a cell, so its
  /// tiles take up no more than their own squares.
  int32_t tile_side(const Node& tileset, std::string& caveat) const {
    if (tileset.find("tileGridSize") == nullptr) return grid_pixels_;
    const int32_t side = tileset.integer("tileGridSize", 1, kMaxGridPixels);
    if (side <= grid_pixels_ || grid_pixels_ >= placement_.cell_pixels) return side;
    caveat = fmt::format(
        "layer {} is finer than the cells, so its tiles of {} pixels count only for the {}-pixel "
        "squares that they are placed on",
        name_, side, grid_pixels_);
    return grid_pixels_;
  }

  Mark cells_of(Point corner, Point size) const {
    const double cell = placement_.cell_pixels;
    const CellArea& room = placement_.room;
    return rasterize(
        std::array{rectangle(room.x + (corner.x + offset_.x) / cell,
                             room.y + (corner.y + offset_.y) / cell, size.x / cell, size.y / cell)},
        room);
  }

  std::string caveat() const {
    if (offset_.x != 0 || offset_.y != 0) return offset_caveat(name_, offset_.x, offset_.y);
    if (!placement_.has_mixed_grids) return {};
    return fmt::format("its IntGrid layers have different grid sizes, so a cell is {} pixels wide",
                       placement_.cell_pixels);
  }

  Labels value_labels(uint32_t value) const {
    const std::string number = fmt::to_string(value);
    if (value == 0) return {{"value:0", Role::kListed, name_, "empty"}};
    const Node& entry = or_empty(definition_.find_item("intGridValues", "value", number));
    const std::string name = entry.text("identifier");
    const Role role = is_one_of(name, {"wall", "walls"}) ? Role::kMarker : Role::kHint;
    Labels labels{{"value:" + number, role, name_, name},
                  {"layer:" + name_},
                  {"color:" + lower_case(entry.text("color")), Role::kAlias}};
    if (!name.empty()) labels.push_back({"value:" + name, Role::kAlias, name_});
    return labels;
  }

  Labels tile_labels(const Node& tileset, uint32_t id) const {
    Properties tags;
    for (const Node& tag : tileset.list("enumTags")) {
      const std::vector<uint32_t>& ids = tag.at("tileIds").numbers;
      if (std::ranges::find(ids, id) != ids.end()) tags[tag.text("enumValueId")] = {"true"};
    }
    Labels labels = property_labels(tags);
    append(labels, {{"layer:" + name_},
                    {fmt::format("tile:{}", id), Role::kListed, tileset.text("identifier")}});
    return labels;
  }

  const Node& layer_;
  const Placement& placement_;
  Level& level_;
  const Node& definition_;
  std::string name_;
  int32_t grid_pixels_;
  Point offset_;
};

}  // namespace

bool is_int_grid(const Node& layer) { return layer.text("__type") == "IntGrid"; }

void add_layer(const Node& layer, const Placement& placement, Level& level) {
  LayerReader reader(layer, placement, level);
  // The tiles of an IntGrid only dress its values.
  if (is_int_grid(layer)) return reader.add_values();
  reader.add_tiles(layer.list("gridTiles"));
  reader.add_tiles(layer.list("autoLayerTiles"));
  for (const Node& entity : layer.list("entityInstances")) reader.add_entity(entity);
}

}  // namespace pf::compiler::ldtk
