#include "compiler/import/level/tiled/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"
#include "runtime/grid/moves.hpp"

namespace pf::compiler::tiled {
namespace {

using Point = Outline::Point;

/// What is nearest wins: a tile's properties override its layer's.
Labels labels_of(const Layer& layer, Traits traits) {
  traits.inherit(layer.traits);
  Labels labels = layer.names;
  append(labels, property_labels(traits.properties()));
  return labels;
}

/// Takes outlines from the unit square to where Tiled draws a tile's image in a box of the given
/// size. The box's `anchor`, from 0 to 1 each way, comes to lie at zero.
std::vector<Outline> drawn_in(std::vector<Outline> outlines, const Tile& tile, Point box,
                              Point anchor) {
  Point scale{box.x / tile.size.x, box.y / tile.size.y};
  if (tile.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  Point size{tile.size.x * scale.x, tile.size.y * scale.y};
  Point center{(0.5 - anchor.x) * box.x + tile.offset.x * scale.x,
               (0.5 - anchor.y) * box.y + tile.offset.y * scale.y};
  if (tile.is_transposed) {
    // The box is turned on its side, and keeps its bottom left corner.
    std::swap(size.x, size.y);
    center = {center.x + (box.y - box.x) / 2, center.y + (box.y - box.x) / 2};
  }
  for (Outline& outline : outlines) {
    for (Point& point : outline.points) {
      point = {center.x + (point.x - 0.5) * size.x, center.y + (point.y - 0.5) * size.y};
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

int32_t nearest_cells(double cells) {
  return static_cast<int32_t>(
      std::clamp<double>(std::round(cells), -kMaxLevelCoordinate, kMaxLevelCoordinate));
}

}  // namespace

Mark LayerReader::rasterize_screen(std::vector<Outline> outlines, Point offset,
                                   const CellArea& clip) const {
  for (Outline& outline : outlines) {
    for (Point& point : outline.points) {
      point = {point.x + offset.x, point.y + offset.y};
      if (!projection_.staggered) point = projection_.screen_to_cell(point);
    }
  }
  return projection_.staggered ? rasterize(outlines, *projection_.staggered, clip)
                               : rasterize(outlines, clip);
}

Mark* LayerReader::add_tile_mark(const Layer& layer, uint32_t gid) {
  if ((gid & kGidMask) == 0) return nullptr;
  const Tile tile = tilesets_.tile(*layer.node, gid);
  Labels labels = labels_of(layer, tile.traits);
  append(labels, {tile.label, {kAnyTile, Role::kAlias}});
  Mark& mark = level_.add_mark(labels);

  const auto has_marker = [](const Labels& some) {
    return std::ranges::find(some, Role::kMarker, &Label::role) != some.end();
  };
  if (layer.offset.x != 0 || layer.offset.y != 0) {
    mark.caveat =
        offset_is_height()
            ? fmt::format("layer {} is offset, which is taken for height and ignored", layer.path)
            : offset_caveat(layer.path, layer.offset.x, layer.offset.y);
  } else if (has_marker(layer.names) && denies_wall(tile.traits.properties()) &&
             !has_marker(property_labels(tile.traits.properties()))) {
    mark.caveat =
        fmt::format("layer {} holds tiles whose properties say they are no walls", layer.path);
  }
  return &mark;
}

void LayerReader::add_tile_shapes(const Layer& layer, uint32_t gid, const Runs& cells) {
  const Tile tile = tilesets_.tile(*layer.node, gid);
  if (tile.shapes.empty()) return;
  if (!projection_.staggered) return stamp_shapes(layer, tile, {0, 0}, cells);
  const bool columns = staggers_columns(static_cast<rt::Moves>(projection_.staggered->moves));
  for (const int32_t parity : {0, 1}) {
    const pf_cell first = columns ? pf_cell{parity, 0} : pf_cell{0, parity};
    Runs alike;
    for (const Run& run : cells) {
      for (int32_t x = run.x; x < run.x + run.length; ++x) {
        if (((columns ? x : run.y) & 1) == parity)
          alike.push_back({x - first.x, run.y - first.y, 1});
      }
    }
    stamp_shapes(layer, tile, first, alike);
  }
}

void LayerReader::stamp_shapes(const Layer& layer, const Tile& tile, pf_cell first,
                               const Runs& cells) {
  constexpr int32_t kReach = 256;
  const Point corner = projection_.staggered ? projection_.staggered->corner_of(first) : Point{};
  // An image stands on the bottom left of its cell's box, and may be larger than that.
  const Point foot{projection_.is_isometric ? -projection_.tile_width / 2 : corner.x,
                   corner.y + projection_.tile_height};
  const Point box =
      tile.fills_cell ? Point{projection_.tile_width, projection_.tile_height} : tile.size;
  const Mark stamp = rasterize_screen(drawn_in(tile.shapes, tile, box, {0, 1}), foot,
                                      {-kReach, -kReach, 2 * kReach, 2 * kReach});
  const Runs overlapped = merged(stamp.runs);
  shape_runs_ += (overlapped.size() + stamp.walls.size()) * cells.size();
  if (shape_runs_ > kMaxShapeRuns) {
    layer.node->fail(
        fmt::format("the collision shapes of its tiles cross more than {} rows of cells in all, "
                    "which is the limit",
                    kMaxShapeRuns));
  }
  Mark& mark = level_.add_mark(
      {{kAnyShape, Role::kHint}},
      {.runs = stamped(overlapped, cells), .centers = stamped(merged(*stamp.centers), cells)});
  for (const Wall& wall : stamp.walls) {
    for (const Run& run : stamped({wall.cells}, cells)) mark.walls.push_back({run, wall.side});
  }
}

CellArea LayerReader::add_tiles(const Layer& layer) {
  const Point offset = offset_is_height() ? Point{} : layer.offset;
  const int32_t right = nearest_cells(layer.position.x + offset.x / projection_.tile_width);
  const int32_t down = nearest_cells(layer.position.y + offset.y / projection_.tile_height);
  CellSorter sorter(level_, [&](uint32_t gid) { return add_tile_mark(layer, gid); });
  for (const Chunk& chunk : layer.chunks) {
    read_rows(chunk, [&](int32_t y, std::span<const uint32_t> gids) {
      sorter.add_row(chunk.area.x + right, y + down, gids);
    });
  }
  CellArea spanned;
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
  if (gid != nullptr && gid->value == "0") gid = nullptr;
  if (gid != nullptr) {
    uint32_t number = 0;
    if (!parse_number(gid->value, number))
      gid->fail(not_in_range("gid", 1, UINT32_MAX, gid->value));
    tile = tilesets_.tile(*gid, number);
  }
  Traits traits = tile.traits;
  if (object.from_template != nullptr) traits.add(*object.from_template, project_);
  traits.add(object.own, project_);
  Labels labels = labels_of(layer, traits);
  const std::string name = object.having("name").text("name");
  if (!name.empty()) append(labels, property_labels({{"name", {name}}}));

  const Point moved = projection_.cell_to_screen(layer.position);
  const Point offset{layer.offset.x + moved.x, layer.offset.y + moved.y};
  const auto add = [&](const Labels& under, std::vector<Outline> outlines) {
    level_.add_mark(under, rasterize_screen(std::move(outlines), offset, level_.area));
  };
  if (gid == nullptr) return add(labels, {screen_outline(object, projection_)});

  const auto side = [&](const char* field, double of_tile) {
    return object.real(field) == 0 ? of_tile : object.real(field);
  };
  const auto placed = [&](std::vector<Outline> outlines) {
    outlines = drawn_in(std::move(outlines), tile,
                        {side("width", tile.size.x), side("height", tile.size.y)},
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
