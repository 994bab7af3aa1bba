#pragma once

#include "runtime/grid/hpa/cost_field.hpp"
#include "runtime/grid/hpa/growing_path.hpp"
#include "runtime/grid/hpa/taut_string.hpp"

namespace pf::rt {

/// Turns a series of doors into smooth waypoints, which need not pass through them.
class PathRefiner {
 public:
  /// `capacity` and `reach` are as for `GrowingPath`.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, WindowLimit limit, size_t capacity,
                              int32_t reach);

  /// `grid` must outlive the path.
  void begin(const GridView& grid, Cell start);

  // Each of these goes on from `reached()` to `to`.

  /// Only on a uniform grid, and with `to` in sight.
  void go_straight(Cell to);
  void go_by_link(const GridLink& link);
  /// By the best way within `window`, and only if that costs at most `most` in fine units.
  bool try_within(const Rectangle& window, Cell to, Cost most);
  /// There must be a way within `window`.
  void go_within(const Rectangle& window, Cell to);
  /// Likewise, but leaves the way open. If the next call is to this too, it searches both windows
  /// at once, which frees the path from the door between them.
  void go_loosely_within(const Rectangle& window, Cell to);

  /// Settles every waypoint.
  void finish();

  Cell reached() const { return reached_; }
  const GrowingPath& path() const { return path_; }
  /// PF_OK, PF_OUT_OF_NODES, or PF_DAMAGED if a window held no way.
  pf_status status() const { return status_; }

 private:
  bool find_steps(const Rectangle& window, Cell to, Cost most);
  void take_steps(size_t count);
  void catch_up();
  void walk_to(Cell cell);
  void empty_string();
  void add_point(Cell cell, const GridLink* link = nullptr);

  const GridView* grid_ = nullptr;
  Cell reached_{};
  Cell walked_{};             ///< Behind `reached_` while the way there is left open.
  Rectangle loose_window_{};  ///< Holds a way between those two.
  CostField field_;
  List<Cell> steps_;
  TautString string_;  ///< On a uniform grid, from the end of `path_` to `walked_`.
  GrowingPath path_;
  pf_status status_ = PF_OK;
};

}  // namespace pf::rt
