#pragma once

#include "tests/runtime/api/asking.hpp"

namespace pf::test {

/// A grid level as its author sees it, which a test may edit.
struct Level {
  /// By seed: each kind of moves, terrain, links, a second agent, and an origin.
  static Level random(uint32_t seed, bool allow_any_angle = true);
  Map build() const { return open_bytes(build_bytes(source(), options)); }
  compiler::Source source() const { return {{grounds.begin(), grounds.end()}}; }

  std::vector<GridMap> grounds;  ///< One for each agent.
  BuildOptions options;
  std::set<uint32_t> links_off;
  std::set<uint32_t> costed_agents;  ///< Built with terrain, which no edit takes away.
};

/// Brute-force answers for one agent of a level. Cells are in the source's coordinates.
class GridTruth {
 public:
  explicit GridTruth(const Level& level, uint32_t agent = 0);

  /// Row by row.
  const std::vector<Cell>& cells() const { return cells_; }
  size_t number(Cell cell) const;
  bool contains(Cell cell) const;
  bool open(Cell cell) const { return is_open(map_, local(cell)); }
  bool sees(Cell from, Cell to) const { return test::sees(map_, local(from), local(to)); }
  bool has_terrain() const { return has_terrain_; }
  /// Usually open, and now and then blocked or off the map.
  Cell pick(Random& random) const;

  /// PF_OK unless an end is blocked or off the map.
  Status ends_status(Cell start, Cell goal) const;
  /// To each of `cells()`.
  std::vector<double> costs_from(Cell start) const;
  double cost_in(const std::vector<double>& costs, Cell goal) const;
  /// Of a straight line over plain ground, by this level's moves.
  double length(Cell from, Cell to) const;
  /// Of the walk out of a wall, which is charged by the terrain where it ends.
  double exit_cost(Cell from, Cell to) const;
  /// These are infinite if that cannot be done.
  double step_cost(Cell from, Cell to) const;
  double link_cost(uint32_t link, Cell from, Cell to) const;

  /// Checks that the path can be followed at its cost, and obeys the rules for `flags`.
  void check_path(const Found<Cell>& found, Cell start, Cell end, uint32_t flags) const;
  /// Checks every form of one trip, whose best cost is `best`.
  void check_trip(Query& query, bool exact, Cell start, Cell goal, double best) const;

 private:
  Cell local(Cell cell) const { return {cell.x - map_.origin.x, cell.y - map_.origin.y}; }
  void add_arcs_from(Cell from);
  double segment_cost(Cell from, Cell to) const;

  GridMap map_;
  pf_moves moves_;
  std::vector<compiler::Link> links_;
  std::set<uint32_t> links_off_;
  bool has_terrain_;
  std::vector<Cell> cells_;
  PlainGraph graph_;
};

}  // namespace pf::test
