#include "compiler/import/level/ldtk/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/import/level/shapes.hpp"

namespace pf::compiler::ldtk {
namespace {

using Point = Outline::Point;

/// The item of a list whose `field` has this value, or an empty node.
const Node& find_item(std::span<const Node> list, std::string_view field,
                      const std::string& value) {
  static const Node missing;
  const auto found =
      std::ranges::find(list, value, [&](const Node& item) { return item.text(field); });
  return found == list.end() ? missing : *found;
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
        name_(layer.text("__identifier")),
        grid_pixels_(layer.integer("__gridSize", 1, kMaxGridPixels)),
        offset_{layer.real("__pxTotalOffsetX"), layer.real("__pxTotalOffsetY")} {}

  void add_values() {
    const Area& room = placement_.room;
    const int32_t scale = grid_pixels_ / placement_.cell_pixels;
    const int32_t width = layer_.integer("__cWid", 1, room.width / scale + 1);
    const int32_t height = layer_.integer("__cHei", 1, room.height / scale + 1);
    const Node& data = layer_.at("intGridCsv");
    if (std::ssize(data.numbers) != int64_t{width} * height) {
      data.fail(fmt::format("layer {} holds {} values, but its size is {}x{}", name_,
                            data.numbers.size(), width, height));
    }
    const int32_t left =
        room.x + static_cast<int32_t>(std::round(offset_.x / placement_.cell_pixels));
    const int32_t top =
        room.y + static_cast<int32_t>(std::round(offset_.y / placement_.cell_pixels));
    CellSorter sorter(level_, [&](uint32_t value) {
      return &level_.add_mark(value_labels(value), {.caveat = caveat()});
    });
    for (int32_t y = 0; y < height; ++y) {
      sorter.add_row(left, top + y * scale,
                     std::span(data.numbers).subspan(static_cast<size_t>(y) * width, width), scale);
    }
  }

  void add_tiles(std::span<const Node> tiles) {
    const Node& tileset =
        find_item(placement_.definitions.list("tilesets"), "uid", layer_.text("__tilesetDefUid"));
    CellSorter sorter(level_,
                      [&](uint32_t id) { return &level_.add_mark(tile_labels(tileset, id)); });
    const double side = grid_pixels_;
    for (const Node& tile : tiles) {
      const Mark covered = cells_of(read_pair(tile.at("px")), {side, side});
      const uint32_t id = tile.integer("t", 0, INT32_MAX);
      for (const Run& run : *covered.centers) sorter.add_run(id, run);
    }
  }

  void add_entity(const Node& entity) {
    Properties properties{{"type", entity.text("__identifier")}};
    for (const Node& tag : entity.list("__tags")) properties[tag.value] = "true";
    for (const Node& field : entity.list("fieldInstances")) {
      properties[field.text("__identifier")] = field.text("__value");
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
  Mark cells_of(Point corner, Point size) const {
    const double cell = placement_.cell_pixels;
    const Area& room = placement_.room;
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
    const Node& definition =
        find_item(placement_.definitions.list("layers"), "uid", layer_.text("layerDefUid"));
    const Node& entry = find_item(definition.list("intGridValues"), "value", number);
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
      if (std::ranges::find(ids, id) != ids.end()) tags[tag.text("enumValueId")] = "true";
    }
    Labels labels = property_labels(tags);
    append(labels, {{"layer:" + name_},
                    {fmt::format("tile:{}", id), Role::kListed, tileset.text("identifier")}});
    return labels;
  }

  const Node& layer_;
  const Placement& placement_;
  Level& level_;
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
