#pragma once

#include <string>

#include "compiler/import/level/level.hpp"
#include "compiler/import/level/tiled/tile_data.hpp"
#include "compiler/import/level/tiled/tilesets.hpp"

namespace pf::compiler::tiled {

/// A layer, with what it takes from the groups around it.
struct Layer {
  const Node* node = nullptr;
  std::string path;  ///< `GROUP/LAYER`.
  Labels names;
  Traits traits;
  Outline::Point offset;    ///< On the screen, in pixels.
  Outline::Point position;  ///< In cells. Only old versions of Tiled could move a layer so.
  std::vector<Chunk> chunks;
};

/// Turns the layers of one map into marks.
class LayerReader {
 public:
  LayerReader(const Projection& projection, const Project& project, Tilesets& tilesets,
              Level& level)
      : projection_(projection), project_(project), tilesets_(tilesets), level_(level) {}

  /// Returns the area that the layer's tiles span.
  CellArea add_tiles(const Layer& layer);
  /// Clips to the level's area, which must be known by now.
  void add_objects(const Layer& layer);

 private:
  Mark* add_tile_mark(const Layer& layer, uint32_t gid);
  void add_tile_shapes(const Layer& layer, uint32_t gid, const Runs& cells);
  /// `cells` are counted from `first`, and are all shifted as it is.
  void stamp_shapes(const Layer& layer, const Tile& tile, pf_cell first, const Runs& cells);
  bool offset_is_height() const { return projection_.is_isometric || projection_.staggered; }
  void add_object(const Layer& layer, const Object& object);
  Mark rasterize_screen(std::vector<Outline> outlines, Outline::Point offset,
                        const CellArea& clip) const;

  Projection projection_;
  const Project& project_;
  Tilesets& tilesets_;
  Level& level_;
  uint64_t shape_runs_ = 0;
};

}  // namespace pf::compiler::tiled
