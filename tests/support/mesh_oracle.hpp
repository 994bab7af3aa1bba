// Slow, plain answers for flat ground. They share no code with the product.
#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/base/random.hpp"
#include "pf/compiler/mesh_map.hpp"

namespace pf::test {

/// Convex, counter-clockwise tiles that do not overlap. Two tiles are joined where they share a
/// length of border, and not where they only touch. With coordinates in small multiples of a power
/// of two, the oracle's sums are exact.
using Tile = std::vector<pf_position>;
using Tiles = std::vector<Tile>;

inline double span_of(pf_position a, pf_position b) { return std::hypot(a.x - b.x, a.y - b.y); }

inline Tile rectangle(double left, double low, double right, double high, double height = 0) {
  return {{left, low, height}, {right, low, height}, {right, high, height}, {left, high, height}};
}
/// Clear of the tile's border. The tile must be level.
inline pf_position point_inside(const Tile& tile) {
  return {(tile[0].x + 2 * tile[1].x + tile[2].x) / 4, (tile[0].y + 2 * tile[1].y + tile[2].y) / 4,
          tile[0].height};
}
/// A unit square for each `.`, from (0, 0) at the start of the first row.
Tiles tiles_from(const std::vector<std::string>& rows);
/// By seed: squares, half squares or a jittered lattice, with holes that often touch at a point.
Tiles random_tiles(uint32_t seed);
/// By turns inside a tile, on an edge and on a vertex.
pf_position random_position(const Tiles& tiles, compiler::Random& random);
Tiles tiles_of(const compiler::MeshMap& map);
double area_of(const Tiles& tiles);
bool is_on(const Tiles& tiles, pf_position point);

/// With z up, and separate vertices for each tile.
std::string obj_text(const Tiles& tiles);
/// Imports `text` as a file of this name.
compiler::MeshMap import_text(const std::string& name, const std::string& text);
inline compiler::MeshMap mesh_of(const Tiles& tiles) {
  return import_text("tiles.obj", obj_text(tiles));
}

/// Shortest paths by Dijkstra's algorithm over every pair of vertices that see each other.
class MeshOracle {
 public:
  explicit MeshOracle(Tiles tiles, std::vector<compiler::MeshMap::Link> links = {});

  bool holds(pf_position point) const { return is_on(tiles_, point); }
  bool sees(pf_position from, pf_position to) const;
  std::optional<double> distance(pf_position from, pf_position to) const;

 private:
  /// A point, and the tiles round it that are joined there.
  struct Place {
    pf_position at;
    std::vector<size_t> tiles;
  };

  std::vector<Place> places_at(pf_position point) const;
  bool sees(const Place& from, const Place& to) const;
  double hop_cost(const Place& from, const Place& to) const;

  Tiles tiles_;
  std::vector<compiler::MeshMap::Link> links_;
  std::vector<Place> places_;
  std::vector<std::vector<double>> hops_;
};

}  // namespace pf::test
