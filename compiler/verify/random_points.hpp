// Seeded points on each kind of map, in the source's coordinates. A map with no open ground has
// none.
#pragma once

#include <optional>

#include "compiler/base/random.hpp"
#include "pf/pf.hpp"
#include "runtime/graph/baked_graph.hpp"
#include "runtime/grid/baked_grid.hpp"
#include "runtime/grid/nearest_cells.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {

/// The open cell nearest to a random one.
inline std::optional<Cell> random_point(const rt::BakedGrid& grid, Random& random) {
  std::optional<Cell> found;
  double bound = INFINITY;
  const int32_t x = random.between(0, grid.view.width() - 1);
  rt::scan_near(grid.view.open.rows, x, random.between(0, grid.view.height() - 1), bound,
                [&](Cell cell, double distance) {
                  found = grid.to_source(cell);
                  bound = distance;
                  return true;
                });
  return found;
}

inline std::optional<Node> random_point(const rt::BakedGraph& graph, Random& random) {
  return graph.first_node + random.below(graph.view.vertex_count());
}

/// A weighted mean of one face's vertices.
inline std::optional<Position> random_point(const rt::MeshView& mesh, Random& random) {
  if (mesh.face_count() == 0) return std::nullopt;
  const uint32_t face = random.below(mesh.face_count());
  rt::RealPoint sum{};
  double weights = 0;
  for (const rt::MeshEdge& edge : mesh.edges_of(face)) {
    const double weight = 0.01 + random.fraction();
    sum = sum + real(edge.from) * weight;
    weights += weight;
  }
  return position_of(mesh, {rounded(sum * (1 / weights)), face});
}

}  // namespace pf::compiler
