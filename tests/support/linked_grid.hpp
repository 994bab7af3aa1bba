#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/grid/grid_storage.hpp"
#include "runtime/grid/links.hpp"
#include "tests/support/grid_oracle.hpp"

namespace pf::test {

/// A grid with links, as the runtime sees it and with plain answers about it.
class LinkedGrid {
 public:
  explicit LinkedGrid(GridMap map, int moves);
  /// By seed: 4 or 8 moves, and none, a few or many links, some of them unusable.
  static LinkedGrid random(uint32_t seed, bool with_terrain);

  void add_link(pf_cell from, pf_cell to, double cost, bool enabled = true);

  const GridMap& map() const { return map_; }
  const rt::GridView& view() const { return view_; }
  double in_steps(rt::Cost cost) const;
  /// Nothing if a few draws find only walls.
  std::optional<pf_cell> random_open_cell(Random& random) const;

  /// The best cost from `cell` to each cell, or with `towards` from each cell to it.
  std::vector<double> best_costs(pf_cell cell, bool towards = false) const;
  /// The cost of following a row, column or diagonal, or nothing if that is not possible.
  std::optional<double> line_cost(pf_cell from, pf_cell to) const;
  /// Nothing unless the link is usable and joins these cells.
  std::optional<double> link_cost(uint32_t id, pf_cell from, pf_cell to) const;

 private:
  bool usable(const rt::GridLink& link) const;

  GridMap map_;
  int moves_;
  rt::GridStorage storage_;
  std::vector<rt::GridLink> links_;
  std::unique_ptr<rt::LinkIndex> index_;
  rt::GridView view_;
};

/// Equal but for the rounding of a diagonal's length.
bool same_cost(double a, double b);

}  // namespace pf::test
