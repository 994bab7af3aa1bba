#include "runtime/grid/trees/grid_trees.hpp"

namespace pf::rt {
namespace {

// Whether each open cell has a vertex, whose every way up ends on an open cell.
bool cells_are_sound(const Trees& trees, const GridView& grid, size_t vertex_count) {
  bool sound = true;
  for (int32_t y = 0; y < grid.height() && sound; ++y) {
    for (int32_t x = 0; x < grid.width(); ++x) {
      if (!grid.open.test({x, y})) continue;
      const Vertex vertex = GridTrees{trees, grid.open.rows}.vertex_of({x, y});
      if (vertex >= vertex_count) return false;
      for (uint32_t tree = 0; tree < trees.tree_count; ++tree) {
        const Cell above = GridTrees::above({x, y}, trees.way_up.id(trees.row(vertex, tree)));
        sound &= grid.contains(above) && grid.open.test(above);
      }
    }
  }
  return sound;
}

}  // namespace

bool read_grid_trees(const SectionBytes& section, const GridView& grid, Trees& trees) {
  size_t rows = 0;
  return bind_trees(section, trees, rows) &&
         trees.cells_before.size() == BitGrid::word_count(grid.width(), grid.height()) &&
         (section.trusted || cells_are_sound(trees, grid, rows / trees.tree_count));
}

}  // namespace pf::rt
