#include "compiler/import/level/tiled/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler::tiled {
namespace {

using Point = Outline::Point;

/// What is nearest wins: a tile's properties override its layer's.
Labels labels_of(const Layer& layer, Properties properties) {
  properties.insert(layer.properties.begin(), layer.properties.end());
  Labels labels = layer.names;
  append(labels, property_labels(properties));
  return labels;
}

/// Stretches outlines from the unit square to a tile's image, whose `anchor` comes to lie at zero.
std::vector<Outline> stretched(std::vector<Outline> outlines, const Tile& tile, Point size,
                               Point anchor) {
  for (Outline& outline : outlines) {
    for (Point& point : outline.points) {
      point = {(point.x - anchor.x + tile.offset.x / tile.size.x) * size.x,
               (point.y - anchor.y + tile.offset.y / tile.size.y) * size.y};
    }
  }
  return outlines;
}

Point object_anchor(std::string alignment, bool is_isometric) {
  if (alignment.empty() || alignment == "unspecified") {
    alignment = is_isometric ? "bottom" : "bottomleft";
  }
  const auto along = [&](const char* low, const char* high) {
    if (mentions(alignment, {low})) return 0.0;
    return mentions(alignment, {high}) ? 1.0 : 0.5;
  };
  return {along("left", "right"), along("top", "bottom")};
}

/// The cells that `stamp` covers when its zero is put on each of `cells`.
Runs stamped(const Runs& stamp, const Runs& cells) {
  Runs runs;
  for (const Run& at : cells) {
    for (const Run& part : stamp) {
      runs.push_back({at.x + part.x, at.y + part.y, at.length + part.length - 1});
    }
  }
  return runs;
}

/// Joins runs that touch, as an outline's edges and inside do.
Runs merged(Runs runs) {
  std::ranges::sort(runs, {}, [](const Run& run) { return std::pair(run.y, run.x); });
  Runs joined;
  for (const Run& run : runs) {
    if (joined.empty() || joined.back().y != run.y ||
        joined.back().x + joined.back().length < run.x) {
      joined.push_back(run);
    }
    joined.back().length = std::max(joined.back().length, run.x + run.length - joined.back().x);
  }
  return joined;
}

int32_t nearest_cells(double pixels, double tile_side) {
  return static_cast<int32_t>(std::clamp<double>(std::round(pixels / tile_side),
                                                 -kMaxLevelCoordinate, kMaxLevelCoordinate));
}

}  // namespace

Mark LayerReader::rasterize_screen(std::vector<Outline> outlines, Point offset,
                                   const Area& clip) const {
  for (Outline& outline : outlines) {
    for (Point& point : outline.points) {
      point = projection_.screen_to_cell({point.x + offset.x, point.y + offset.y});
    }
  }
  return rasterize(outlines, clip);
}

Mark* LayerReader::add_tile_mark(const Layer& layer, uint32_t gid) {
  if ((gid & kGidMask) == 0) return nullptr;
  const Tile tile = tilesets_.tile(*layer.node, gid);
  Labels labels = labels_of(layer, tile.properties);
  append(labels, {tile.label, {kAnyTile, Role::kAlias}});
  Mark& mark = level_.add_mark(labels);

  const auto has_marker = [](const Labels& some) {
    return std::ranges::find(some, Role::kMarker, &Label::role) != some.end();
  };
  if (layer.offset.x != 0 || layer.offset.y != 0) {
    mark.caveat =
        projection_.is_isometric
            ? fmt::format("layer {} is offset, which is taken for height and ignored", layer.path)
            : offset_caveat(layer.path, layer.offset.x, layer.offset.y);
  } else if (has_marker(layer.names) && denies_wall(tile.properties) &&
             !has_marker(property_labels(tile.properties))) {
    mark.caveat =
        fmt::format("layer {} holds tiles whose properties say they are no walls", layer.path);
  }
  return &mark;
}

void LayerReader::add_tile_shapes(const Layer& layer, uint32_t gid, const Runs& cells) {
  constexpr int32_t kReach = 256;
  const Tile tile = tilesets_.tile(*layer.node, gid);
  if (tile.shapes.empty()) return;
  // An image stands on the bottom left of its cell's box, and may be larger than that.
  const Point foot{projection_.is_isometric ? -projection_.tile_width / 2 : 0,
                   projection_.tile_height};
  const Mark stamp = rasterize_screen(stretched(tile.shapes, tile, tile.size, {0, 1}), foot,
                                      {-kReach, -kReach, 2 * kReach, 2 * kReach});
  const Runs overlapped = merged(stamp.runs);
  shape_runs_ += overlapped.size() * cells.size();
  if (shape_runs_ > kMaxShapeRuns) {
    layer.node->fail(
        fmt::format("the collision shapes of its tiles cross more than {} rows of cells in all, "
                    "which is the limit",
                    kMaxShapeRuns));
  }
  level_.add_mark({{kAnyShape, Role::kHint}}, {.runs = stamped(overlapped, cells),
                                               .centers = stamped(merged(*stamp.centers), cells)});
}

Area LayerReader::add_tiles(const Layer& layer) {
  const Point offset = projection_.is_isometric ? Point{} : layer.offset;
  const int32_t right = nearest_cells(offset.x, projection_.tile_width);
  const int32_t down = nearest_cells(offset.y, projection_.tile_height);
  CellSorter sorter(level_, [&](uint32_t gid) { return add_tile_mark(layer, gid); });
  for (const Chunk& chunk : layer.chunks) {
    read_rows(chunk, [&](int32_t y, std::span<const uint32_t> gids) {
      sorter.add_row(chunk.area.x + right, y + down, gids);
    });
  }
  Area spanned;
  for (const auto& [gid, mark] : sorter.marks()) {
    if (mark == nullptr) continue;
    add_tile_shapes(layer, gid, mark->runs);
    for (const Run& run : mark->runs) spanned = joined(spanned, {run.x, run.y, run.length, 1});
  }
  return spanned;
}

void LayerReader::add_object(const Layer& layer, const Object& object) {
  Tile tile;
  const Node* gid = object.having("gid").find("gid");
  if (gid != nullptr) {
    uint32_t number = 0;
    if (!parse_number(gid->value, number))
      gid->fail(not_in_range("gid", 1, UINT32_MAX, gid->value));
    tile = tilesets_.tile(*gid, number);
  }
  Properties properties = tile.properties;
  const std::string name = object.having("name").text("name");
  if (!name.empty()) properties["name"] = name;
  if (object.from_template != nullptr) add_properties(*object.from_template, properties);
  add_properties(object.own, properties);
  Labels labels = labels_of(layer, properties);

  const auto add = [&](const Labels& under, std::vector<Outline> outlines) {
    level_.add_mark(under, rasterize_screen(std::move(outlines), layer.offset, level_.area));
  };
  if (gid == nullptr) return add(labels, {screen_outline(object, projection_)});

  const auto placed = [&](std::vector<Outline> outlines) {
    outlines = stretched(std::move(outlines), tile,
                         {object.real("width", tile.size.x), object.real("height", tile.size.y)},
                         object_anchor(tile.alignment, projection_.is_isometric));
    for (Outline& outline : outlines) place_on_screen(object, projection_, outline);
    return outlines;
  };
  labels.push_back(tile.label);
  add(labels, placed({rectangle(0, 0, 1, 1)}));
  if (!tile.shapes.empty()) add({{kAnyShape, Role::kHint}}, placed(tile.shapes));
}

void LayerReader::add_objects(const Layer& layer) {
  for (const Node* object : each(*layer.node, "object")) {
    add_object(layer, tilesets_.with_template(*object));
  }
}

}  // namespace pf::compiler::tiled
