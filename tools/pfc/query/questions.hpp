#pragma once

#include <vector>

#include "tools/pfc/query/answer.hpp"
#include "tools/pfc/query/goal_flags.hpp"
#include "tools/pfc/shared/artifact.hpp"

namespace pf::cli {

/// Asks a query object each kind of question, and prints the answers.
template <class Point>
class Questions {
 public:
  Questions(Query& query, Answer& answer, uint32_t flags, const std::optional<GoalArea>& area)
      : query_(query), answer_(answer), flags_(flags), area_(area) {}

  /// For an area that is any of these, which must outlive the questions.
  void aim_at_any_of(const std::vector<Point>& goals) {
    if constexpr (std::is_same_v<Point, Cell>) {
      if (area_) area_->on_grid = any_of(goals, area_->on_grid.flags);
    }
  }

  /// Paths will list the areas of this map that they enter.
  void list_crossings(const Map& map) { areas_of_ = &map; }

  void path(Point start, Point goal) {
    Path path;
    const Status status = find_path(start, goal, path);
    answer_.begin(status);
    if (path.count > 0)
      (answer_["cost"] << path.cost)["path"] << std::span(points_).first(path.count);
    if (Cell target{}; query_.reached_target(target) == PF_OK) answer_["target"] << target;
    if (const pf_query_report report = query_.report(); report.link_count > 0) {
      answer_["links"] << std::span(report.links, report.link_count);
    }
    if constexpr (std::is_same_v<Point, Position>) {
      if (areas_of_ != nullptr && path.count > 0)
        print_crossings(std::span(points_).first(path.count));
    }
    answer_.print();
  }

  void distance(Point start, Point goal) {
    Path path;
    const Status status = flags_ == 0 && !area_ ? query_.distance(start, goal, path.cost)
                                                : find_path(start, goal, path);
    answer_.begin(status);
    if (status == PF_OK || status == PF_PARTIAL) answer_["cost"] << path.cost;
    answer_.print();
  }

  void next(Point start, Point goal) {
    Point next{};
    const Status status = query_.next(start, goal, next, flags_);
    answer_.begin(status);
    if (status == PF_OK || status == PF_PARTIAL) answer_["next"] << next;
    answer_.print();
  }

  void reachable(Point start, Point goal) { answer_.begin(query_.reachable(start, goal)).print(); }

  void sight(Point start, Point goal) {
    if constexpr (std::is_same_v<Point, Node>) {
      throw UsageError("--sight is for grids and meshes");
    } else {
      answer_.begin(query_.sight(start, goal)).print();
    }
  }

  Targets prepare(const std::vector<Point>& goals) {
    Targets targets;
    require_ok(targets.create(query_, goals));
    return targets;
  }

  void nearest(Point start, const Targets& targets, const std::vector<Point>& goals) {
    size_t index = 0;
    double cost = 0;
    const Status status = targets.nearest(query_, start, index, cost);
    answer_.begin(status);
    if (status == PF_OK) ((answer_["cost"] << cost)["index"] << index)["target"] << goals[index];
    answer_.print();
  }

  void matrix_row(Point start, const Targets& targets, const std::vector<Point>& goals) {
    std::vector<double> row(goals.size());
    require_ok(targets.matrix(query_, std::span(&start, 1), row.data()));
    (answer_.begin(PF_OK)["costs"] << std::span(row)).print();
  }

 private:
  Status search(Point start, Point goal, Path& path) {
    if constexpr (std::is_same_v<Point, Cell>) {
      if (area_) {
        area_->on_grid.cells.corner = goal;
        return query_.path_to(start, area_->on_grid, points_, path, flags_);
      }
    } else if constexpr (std::is_same_v<Point, Position>) {
      if (area_) {
        area_->on_mesh.target = goal;
        return query_.path_to(start, area_->on_mesh, points_, path, flags_);
      }
    }
    return query_.path(start, goal, points_, path, flags_);
  }

  void print_crossings(std::span<const Position> points) {
    size_t count = 0;
    query_.crossings(points, {}, count);
    std::vector<pf_area_crossing> crossings(count);
    // A path that steps out of a wall has no areas to list.
    if (query_.crossings(points, crossings, count) != PF_OK) return;
    std::vector<NamedCrossing> named(count);
    for (size_t at = 0; at < count; ++at) {
      named[at].crossing = crossings[at];
      require_ok(areas_of_->get_area(crossings[at].area, named[at].area));
    }
    answer_["crossings"] << std::span(named);
  }

  Status find_path(Point start, Point goal, Path& path) {
    const Status status = search(start, goal, path);
    if (status != PF_SHORT_BUFFER) return status;
    points_.resize(2 * path.count);
    return query_.finish<Point>(points_, path);
  }

  Query& query_;
  Answer& answer_;
  uint32_t flags_;
  std::optional<GoalArea> area_;
  const Map* areas_of_ = nullptr;
  std::vector<Point> points_ = std::vector<Point>(4096);
};

}  // namespace pf::cli
