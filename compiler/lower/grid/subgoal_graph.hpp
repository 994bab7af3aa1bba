// Lowers a grid to a graph. Its vertices are the subgoals, where a best path may have to turn, and
// two are joined if a path can run between them as if on open ground with no other on the way.
// runtime/grid/index/subgoals.hpp explains the terms.
#pragma once

#include "compiler/lower/graph.hpp"
#include "compiler/lower/is_straight.hpp"
#include "runtime/grid/index/connector.hpp"

namespace pf::compiler {

/// Finds a grid's subgoals, which are the cells where a best path may have to turn, and owns the
/// arrays that `rt::Subgoals` points into.
class SubgoalStorage {
 public:
  explicit SubgoalStorage(const rt::GridView& grid);
  SubgoalStorage(const SubgoalStorage&) = delete;
  SubgoalStorage& operator=(const SubgoalStorage&) = delete;

  const rt::Subgoals& view() const { return view_; }

 private:
  struct FreeCells {
    std::vector<uint64_t> rows;
    std::vector<uint64_t> columns;
    std::vector<uint64_t> row_hints;
    std::vector<uint64_t> column_hints;

    /// `slope` is 1 for falling routes and -1 for rising ones.
    rt::CellSet find(const rt::GridView& grid, int32_t slope);
    rt::SubgoalHints hint(const rt::GridView& grid, const std::vector<rt::Cell>& subgoals);
  };

  FreeCells falling_;
  FreeCells rising_;
  std::vector<uint32_t> vertices_before_;
  std::vector<rt::Cell> cells_;
  rt::Subgoals view_;
};

struct GridConnector : rt::GridConnector {
  GridConnector(const rt::GridView& grid, const rt::Subgoals& subgoals);
};

/// Joins each subgoal to its neighbours, and adds the links.
Graph build_subgoal_graph(const rt::GridView& grid, const rt::Subgoals& subgoals);

/// Whether a path may run straight between two subgoals. Empty if the grid has terrain or one-way
/// steps, where its waypoints must stay as they are. Both arguments must outlive it.
IsStraight straightness_on(const rt::GridView& grid, const rt::Subgoals& subgoals);

}  // namespace pf::compiler
