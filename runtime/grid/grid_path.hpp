#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/steps.hpp"
#include "runtime/grid/waypoints.hpp"

namespace pf::rt {

/// A path's waypoints and the links between them, in the forms that callers ask for.
class GridPath {
 public:
  Moves moves = Moves::kEight;

  /// Makes sure of room for this many.
  [[nodiscard]] bool reserve(const pf_allocator& allocator, size_t most_points, size_t most_links);

  void start_at(Cell cell) {
    points_.clear();
    links_.clear();
    points_.push(cell);
    stretch_ = 0;
  }
  /// Merges a straight continuation into the last segment.
  void walk_to(Cell cell) {
    const size_t count = points_.size();
    if (count >= stretch_ + 2 ? lies_between(moves, points_[count - 2], points_[count - 1], cell)
                              : same_cell(points_[count - 1], cell)) {
      points_.pop();
    }
    points_.push(cell);
  }
  [[nodiscard]] bool try_walk_to(Cell cell) {
    if (points_.full()) return false;
    walk_to(cell);
    return true;
  }
  /// For a cell that is known not to continue the last segment.
  void turn_to(Cell cell) { points_.push(cell); }
  /// Goes there by steps, keeping only where they turn. False if there is no room.
  [[nodiscard]] bool step_to(Cell cell);
  /// False if there is no room, which no path from a sound map causes.
  [[nodiscard]] bool jump_to(Cell cell, uint32_t link);

  /// Puts a straight walk from `cell` before the path. False if there is no room.
  [[nodiscard]] bool prepend(Cell cell);

  /// Takes the path from `write_points(points)` and `write_links(uses)`, which each return how many
  /// there are.
  template <class WritePoints, class WriteLinks>
  pf_status take(WritePoints write_points, WriteLinks write_links) {
    return adopt(write_points(std::span(points_.data(), points_.capacity())),
                 write_links(std::span(links_.data(), links_.capacity())))
               ? PF_OK
               : PF_OUT_OF_NODES;
  }

  std::span<const Cell> points() const { return {points_.data(), points_.size()}; }
  /// Calls `visit(points)` for each part that is walked, between links.
  template <class Visit>
  void for_each_stretch(Visit visit) const {
    size_t begin = 0;
    for (const pf_link_use& use : links_) {
      visit(points().subspan(begin, use.point - begin));
      begin = use.point;
    }
    visit(points().subspan(begin));
  }

  /// Takes the first `count` points of a path that has no more room than this one.
  void copy_from(const GridPath& other, size_t count);
  /// Of the steps or the link that lead to each point from `first` on; kNoCost if one is not legal.
  Cost cost_from(const GridView& grid, size_t first) const;
  /// Makes the last point the first. Nothing may be added after this.
  void reverse();

  /// Returns how much cheaper the path has become.
  Cost smooth(const GridView& grid, const Pricing& pricing = {});

  /// Writes the waypoints or every cell, moved by `origin`, and returns how many there are.
  size_t write(bool steps, Cell origin, std::span<Cell> out);
  /// The links, by their place in the waypoints.
  std::span<const pf_link_use> links() const { return {links_.data(), links_.size()}; }
  /// The links, by their place in what was last written.
  std::span<const pf_link_use> written_links() const {
    return {written_links_.data(), written_links_.size()};
  }

 private:
  bool adopt(size_t point_count, size_t link_count);

  List<Cell> points_;
  size_t stretch_ = 0;  ///< Where the last link ended.
  List<pf_link_use> links_;
  List<pf_link_use> written_links_;
  StepWriter write_steps_ = step_writer();
};

}  // namespace pf::rt
