// A grid under any rule for steps, worked out from the cells' places on the ground. It shares no
// code with the runtime. Cells are in the source's coordinates.
#pragma once

#include <array>
#include <optional>
#include <set>

#include "compiler/base/random.hpp"
#include "pf/compiler/compile.hpp"
#include "pf/pf.hpp"

namespace pf::test {

class RuleTruth {
 public:
  /// By seed: every kind of moves, with or without terrain, links, thin walls, one-way cells and a
  /// larger agent.
  explicit RuleTruth(uint32_t seed);

  compiler::GridMap map;
  compiler::BuildOptions options;
  compiler::Random random;

  Cell any_cell();
  /// Nothing if the agent has hardly anywhere to stand.
  std::optional<Cell> any_place();
  /// A cell and one that shares a side with it.
  std::array<Cell, 2> any_edge();
  size_t number(Cell cell) const;
  std::vector<Cell> cells() const;
  std::array<double, 2> centre(Cell cell) const;

  /// Infinite if the step is not legal.
  double step_cost(Cell from, Cell to) const;
  /// From `start` to each cell, or from each cell to it.
  std::vector<double> costs(Cell start, bool backward = false) const;

  void set_cell(Cell cell, uint16_t terrain) { map.terrain[number(cell)] = terrain; }
  void set_edge(Cell from, Cell to, pf_edge edge);

 private:
  using Crossing = std::array<int32_t, 4>;

  bool is_staggered() const { return options.moves >= PF_MOVES_HEX_ODD_ROWS; }
  bool is_hex() const { return is_staggered() && options.moves < PF_MOVES_DIAMOND_ODD_ROWS; }
  int stagger() const { return (options.moves - PF_MOVES_HEX_ODD_ROWS) % 4; }
  bool contains(Cell cell) const;
  bool share_a_side(Cell a, Cell b) const;
  bool is_barred(Cell from, Cell to) const;
  bool agent_is_barred(Cell from, Cell to) const;
  uint16_t terrain_under(Cell place) const;
  void add_walls();
  void add_one_way_cells();

  int32_t size_ = 1;
  std::set<Crossing> barred_;
  std::set<Crossing> built_;
};

}  // namespace pf::test
