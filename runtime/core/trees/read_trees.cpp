#include "runtime/core/trees/read_trees.hpp"

#include "schema/trees_generated.h"

namespace pf::rt {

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

bool read_graph_trees(const SectionBytes& section, size_t vertex_count, Trees& trees) {
  size_t rows = 0;
  return bind_trees(section, trees, rows) && rows == uint64_t{vertex_count} * trees.tree_count &&
         (section.trusted || all_within(trees.way_up, 0, rows, 0, vertex_count));
}

}  // namespace pf::rt
