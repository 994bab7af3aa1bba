#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/import/level/tiled/elements.hpp"
#include "compiler/import/level/tiled/properties.hpp"

namespace pf::compiler::tiled {

/// The top four bits of a global tile id say how the tile is flipped.
inline constexpr uint32_t kFlippedX = 1U << 31;
inline constexpr uint32_t kFlippedY = 1U << 30;
inline constexpr uint32_t kTransposed = 1U << 29;
inline constexpr uint32_t kGidMask = (1U << 28) - 1;

/// A tile as one cell or object uses it, flips included.
struct Tile {
  Label label;
  Traits traits;
  Outline::Point size;    ///< Of its image before any flip, in pixels.
  Outline::Point offset;  ///< Where the image is drawn, from where it would be.
  std::string alignment;  ///< Which point of the image an object's position names.
  bool is_transposed = false;
  bool fills_cell = false;    ///< On a tile layer, it is drawn at the size of the map's grid.
  bool keeps_aspect = false;  ///< At another size it is centred, and not stretched.
  /// Collision shapes, in a square from 0 to 1 that stands for the image.
  std::vector<Outline> shapes;
};

/// The tilesets and templates that a map refers to, each read once.
class Tilesets {
 public:
  Tilesets(const Node& map, const Project& project, SourceFiles& sources);

  Object with_template(const Node& object);
  /// `user` is the node that holds the id: a map and a template each number their own tiles.
  Tile tile(const Node& user, uint32_t gid);

 private:
  struct Tileset {
    std::string name;
    const Node* node = nullptr;
    std::map<uint32_t, const Node*> tiles;
    std::map<uint32_t, const Node*> old_properties;
  };

  const Node& load(const Node& path);
  void add_tilesets(const Node& owner);
  const Tileset& index(const Node& node);

  const Project& project_;
  SourceFiles& sources_;
  std::map<std::filesystem::path, Document> documents_;
  std::map<const Node*, Tileset> tilesets_;
  /// For each document, its tilesets by their first global id.
  std::map<const Document*, std::map<uint32_t, const Tileset*>> numbering_;
};

}  // namespace pf::compiler::tiled
