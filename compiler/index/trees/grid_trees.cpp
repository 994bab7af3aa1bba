#include "runtime/grid/trees/grid_trees.hpp"
#include "compiler/base/node_heap.hpp"
#include "compiler/index/trees/plant.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/grid/blocks/flow_field.hpp"
#include "runtime/grid/islands.hpp"

namespace pf::compiler {
namespace {

using rt::Cell;
using rt::Direction;

/// The open cells of a grid as vertices.
class OpenCells {
 public:
  explicit OpenCells(const rt::GridView& grid) : grid_(grid) {
    const rt::BitGrid& open = grid.open.rows;
    for (size_t word = 0; word < rt::BitGrid::word_count(open.width, open.height); ++word) {
      before_.push_back(static_cast<uint32_t>(cells_.size()));
      for (uint64_t bits = open.words[word]; bits != 0; bits &= bits - 1) {
        const size_t offset = word * 64 + std::countr_zero(bits) - open.index({0, 0});
        cells_.push_back(
            {static_cast<int32_t>(offset % open.pitch), static_cast<int32_t>(offset / open.pitch)});
      }
    }
  }

  const std::vector<uint32_t>& before() const { return before_; }

  std::vector<uint32_t> components() const {
    rt::IslandStorage islands;
    require_memory(islands.create({}, grid_));
    std::vector<uint32_t> component_of(cells_.size());
    std::ranges::transform(cells_, component_of.begin(),
                           [&](Cell cell) { return islands.view().at(grid_.open.rows, cell); });
    return component_of;
  }

  RootPaths find_root_paths(std::span<const Vertex> roots) const {
    std::vector<Cell> goals(roots.size());
    std::ranges::transform(roots, goals.begin(), [&](Vertex root) { return cells_[root]; });
    rt::FlowField field;
    require_memory(field.allocate({}, grid_));
    field.flood(goals);

    const rt::Trees numbering{.cells_before = before_};
    RootPaths paths(cells_.size());
    for (Vertex vertex = 0; vertex < cells_.size(); ++vertex) {
      const Cell cell = cells_[vertex];
      const Direction step = field.step_at(cell);
      const bool root = step == Direction::kNone;
      paths.cost[vertex] = field.cost_at(cell);
      paths.parent[vertex] =
          root ? vertex : rt::GridTrees{numbering, grid_.open.rows}.vertex_of(moved(cell, step));
      paths.way_up[vertex] = root ? 0 : rt::grid_way_up(step, 1);
    }
    extend_to_turns(paths);
    return paths;
  }

 private:
  // A straight run passes vertices in rising or in falling order, so two sweeps add up every run.
  static void extend_to_turns(RootPaths& paths) {
    const auto extend = [&](size_t vertex) {
      const uint32_t above = paths.way_up[paths.parent[vertex]];
      if (above % 8 == paths.way_up[vertex] % 8) paths.way_up[vertex] += above - above % 8;
    };
    for (size_t vertex = 0; vertex < paths.parent.size(); ++vertex) {
      if (paths.parent[vertex] < vertex) extend(vertex);
    }
    for (size_t vertex = paths.parent.size(); vertex-- > 0;) {
      if (paths.parent[vertex] > vertex) extend(vertex);
    }
  }

  const rt::GridView& grid_;
  std::vector<Cell> cells_;
  std::vector<uint32_t> before_;
};

}  // namespace

TreeCache build_trees(const rt::GridView& grid, const TreeOptions& options) {
  if (grid.moves == rt::Moves::kAnyAngle) {
    throw Error("'trees' needs --moves 4 or 8; at any angle, use 'ch' or 'labels'");
  }
  if (!grid.links.empty()) throw Error("'trees' cannot take links; use 'ch' or 'labels'");
  if (grid.has_one_way_steps)
    throw Error("'trees' cannot take one-way steps; use 'ch' or 'labels'");
  const OpenCells cells(grid);
  return {plant_trees(cells.components(), options,
                      [&](std::span<const Vertex> roots) { return cells.find_root_paths(roots); }),
          cells.before()};
}

}  // namespace pf::compiler
