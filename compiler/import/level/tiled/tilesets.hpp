#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/import/level/tiled/elements.hpp"

namespace pf::compiler::tiled {

/// The top four bits of a global tile id say how the tile is flipped.
inline constexpr uint32_t kFlippedX = 1U << 31;
inline constexpr uint32_t kFlippedY = 1U << 30;
inline constexpr uint32_t kTransposed = 1U << 29;
inline constexpr uint32_t kGidMask = (1U << 28) - 1;

/// A tile as one cell or object uses it, flips included.
struct Tile {
  Label label;
  Properties properties;
  Outline::Point size;    ///< Of its image, in pixels.
  Outline::Point offset;  ///< Where the image is drawn, from where it would be.
  std::string alignment;  ///< Which point of the image an object's position names.
  /// Collision shapes, in a square from 0 to 1 that stands for the image.
  std::vector<Outline> shapes;
};

/// The tilesets and templates that a map refers to, each read once.
class Tilesets {
 public:
  Tilesets(const Node& map, SourceFiles& sources);

  Object with_template(const Node& object);
  /// `user` is the node that holds the id: a map and a template each number their own tiles.
  Tile tile(const Node& user, uint32_t gid) const;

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

  SourceFiles& sources_;
  std::map<std::filesystem::path, Document> documents_;
  std::map<const Node*, Tileset> tilesets_;
  /// For each document, its tilesets by their first global id.
  std::map<const Document*, std::map<uint32_t, const Tileset*>> numbering_;
};

}  // namespace pf::compiler::tiled
