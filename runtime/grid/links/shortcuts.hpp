#pragma once

#include "runtime/grid/links/floors.hpp"

namespace pf::rt {

/// The links that a heuristic must allow for, because they cost less than the walk between their
/// ends. Doors and ladders are not among them, nor are stairs once the floors are stacked. Links
/// are listed whether or not they can be taken, so that most commits change nothing here.
class Shortcuts {
 public:
  /// A link under the key that its list is ordered by.
  struct Entry {
    int32_t key;
    uint32_t slot;
    auto operator<=>(const Entry&) const = default;
  };

  [[nodiscard]] bool allocate(const pf_allocator& allocator, const GridView& grid,
                              size_t most_links);
  /// Its time follows the number of links.
  void survey(const GridView& grid);
  uint64_t survey_count() const { return survey_count_; }
  /// Whether a change to these cells calls for another survey.
  bool outdated_by(const GridView& grid, const Rectangle& cells) const {
    return terrain_ != dearest_priced(grid) || floors_.lines_changed(grid, cells);
  }

  /// Null unless stacking them helps.
  const Floors* floors() const { return is_stacked_ ? &floors_ : nullptr; }
  /// By the row, once stacked, where a search on this side comes out of the link.
  std::span<const Entry> by_row(Side side) const { return by_row_[side]; }
  /// None of those costs less, in steps over plain ground times kStraight.
  Cost least_length() const { return least_length_; }
  /// The links by which a search on this side comes to a floor from another.
  std::span<const Entry> stairs_to(uint32_t floor, Side side) const;

  /// Whether no path between the two can beat a straight walk over the cheapest terrain.
  bool cannot_help(Cell from, Cell to) const {
    return by_row_[kForward].empty() &&
           (!is_stacked_ || floors_.floor_of(from) == floors_.floor_of(to));
  }

 private:
  /// No heuristic prices a walk above this terrain.
  static Terrain dearest_priced(const GridView& grid) {
    return std::max({kPlain, grid.least_terrain, grid.usual.terrain});
  }
  Cell place_of(Cell cell) const { return is_stacked_ ? floors_.stacked(cell) : cell; }
  void find_slots(const GridView& grid);
  void list(const GridView& grid, Side side);

  Floors floors_;
  uint64_t survey_count_ = 0;
  bool is_stacked_ = false;
  Terrain terrain_ = kPlain;
  Cost least_length_ = 0;
  List<uint32_t> slots_;
  std::array<List<Entry>, 2> by_row_;
  std::array<List<Entry>, 2> by_floor_;
};

}  // namespace pf::rt
