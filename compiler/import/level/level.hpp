// What every level format is read into: sets of cells, each under the selectors that pick it.
// Cells are kept as runs, so memory follows what is drawn, not the area times the layers.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/import/level/labels.hpp"
#include "pf/pf.h"

namespace pf::compiler {

/// Neighbouring cells of one row, in the source's coordinates. It may reach outside the level.
struct Run {
  int32_t x, y, length;
};
using Runs = std::vector<Run>;

/// A thin wall along one side of some cells.
struct Wall {
  Run cells;
  pf_direction side;
};

struct CellArea {
  int32_t x = 0, y = 0, width = 0, height = 0;
};

/// The smallest area that holds both; an empty one adds nothing.
CellArea joined(const CellArea& a, const CellArea& b);
/// The part of a run that lies within an area. Its length is zero if there is none.
Run clipped(const Run& run, const CellArea& area);

/// Cells that no selector tells apart: one tile on one layer, one colour, one object.
struct Mark {
  Runs runs;
  /// Only for shapes, whose `runs` are the cells they overlap: the cells whose centre they cover.
  std::optional<Runs> centers;
  /// Why a person must confirm this mark before it counts as a wall; usually empty.
  std::string caveat;
  /// Where its lines lie between cells.
  std::vector<Wall> walls;
};

/// The caveat for a layer that is not drawn on the grid, and is moved to the nearest cells.
std::string offset_caveat(const std::string& layer, double x_pixels, double y_pixels);

/// All that one selector picks.
struct Choice {
  Role role = Role::kAlias;
  std::string remark;
  std::vector<size_t> marks;
};

struct Level {
  std::filesystem::path file;
  CellArea area;
  /// The parts of `area` that exist, if not all of it. The rest is always blocked.
  std::vector<CellArea> rooms;
  std::optional<pf_moves> layout;  ///< As in GridMap.
  std::deque<Mark> marks;
  /// By selector, then by scope.
  std::map<std::string, std::map<std::string, Choice>> choices;
  /// By selector: warnings for cells that look like slips, unless a rule names them.
  std::map<std::string, std::string> oddities;
  /// A line to print about how the file was read; usually empty.
  std::string note;

  Mark& add_mark(const Labels& labels, Mark mark = {});
  /// Throws if the area is empty or past the limit.
  void set_area(const CellArea& wanted);
};

/// Sorts the cells of one layer into marks, by the number in each cell.
class CellSorter {
 public:
  /// Called once for each number. Cells are dropped if it returns null.
  using MakeMark = std::function<Mark*(uint32_t)>;

  /// Cells outside `clip` are dropped.
  CellSorter(const Level& level, MakeMark make_mark, std::optional<CellArea> clip = {})
      : level_(level), make_mark_(std::move(make_mark)), clip_(clip) {}

  void add_run(uint32_t value, Run run);
  /// Each value covers a square of `scale` cells a side.
  void add_row(int32_t x, int32_t y, std::span<const uint32_t> values, int32_t scale = 1);

  const std::unordered_map<uint32_t, Mark*>& marks() const { return marks_; }

 private:
  const Level& level_;
  MakeMark make_mark_;
  std::optional<CellArea> clip_;
  std::unordered_map<uint32_t, Mark*> marks_;
};

}  // namespace pf::compiler
