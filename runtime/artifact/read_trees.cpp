#include "runtime/artifact/read_trees.hpp"

#include "schema/trees_generated.h"

namespace pf::rt {
namespace {

// Binds and checks all but the ways up. Sets `rows` to the vertices times the trees.
bool bind_trees(const SectionBytes& section, Trees& trees, size_t& rows) {
  const auto* stored = section.root<schema::Trees>();
  if (stored == nullptr || stored->tree_count() == 0 || stored->tree_count() > kMaxTrees) {
    return false;
  }
  trees.tree_count = stored->tree_count();
  rows = stored->vertices()->count();
  RangeMinimum& chains = trees.hang_depth;
  chains.count = stored->chains()->count();
  return chains.count <= rows &&
         bind_records(stored->vertices(), rows, {&trees.depth, &trees.chain, &trees.way_up}) &&
         bind_records(stored->chains(), chains.count, {&chains.value, &chains.lows}) &&
         bind_records(stored->spans(), chains.span_count(), {&chains.spans}) &&
         bind_array(stored->cells_before(), trees.cells_before) &&
         (section.trusted || (all_within(trees.depth, 0, rows, 1, kCostLimit) &&
                              all_within(trees.chain, 0, rows, 0, chains.count)));
}

// Whether each open cell has a vertex, whose every way up ends on an open cell.
bool cells_are_sound(const Trees& trees, const GridView& grid, size_t vertex_count) {
  bool sound = true;
  for (int32_t y = 0; y < grid.height() && sound; ++y) {
    for (int32_t x = 0; x < grid.width(); ++x) {
      if (!grid.open.test({x, y})) continue;
      const Vertex vertex = trees.vertex_at(grid.open.rows, {x, y});
      if (vertex >= vertex_count) return false;
      for (uint32_t tree = 0; tree < trees.tree_count; ++tree) {
        const Cell above = follow_way_up({x, y}, trees.way_up.id(trees.row(vertex, tree)));
        sound &= grid.contains(above) && grid.open.test(above);
      }
    }
  }
  return sound;
}

}  // namespace

bool read_graph_trees(const SectionBytes& section, size_t vertex_count, Trees& trees) {
  size_t rows = 0;
  return bind_trees(section, trees, rows) && rows == uint64_t{vertex_count} * trees.tree_count &&
         (section.trusted || all_within(trees.way_up, 0, rows, 0, vertex_count));
}

bool read_grid_trees(const SectionBytes& section, const GridView& grid, Trees& trees) {
  size_t rows = 0;
  return bind_trees(section, trees, rows) &&
         trees.cells_before.size() == BitGrid::word_count(grid.width(), grid.height()) &&
         (section.trusted || cells_are_sound(trees, grid, rows / trees.tree_count));
}

}  // namespace pf::rt
