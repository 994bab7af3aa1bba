// The calls of a game whose map changes: worlds, goals, layers, walking and areas. Each function
// takes the open ends of some trips.
#pragma once

#include <array>
#include <string>

#include "tools/experiments/calls/timing.hpp"

namespace pf {

/// Prints the time of `edit(row)` with its commit, as the mean of that and of `undo(row)` with its.
template <class Edit, class Undo>
void time_commits(std::string_view call, World& world, size_t count, Edit edit, Undo undo) {
  const auto both = [&](size_t row) {
    require_ok(edit(row));
    require_ok(world.commit());
    require_ok(undo(row));
    require_ok(world.commit());
  };
  time_each(call, count, both, 2);
}

/// `edit` stages one change to the world, and `undo` takes it back.
template <class Edit, class Undo>
void time_copies(const Map& map, World& world, Edit edit, Undo undo) {
  World copy;
  time_each("create a world", 1, [&](size_t) { require_ok(copy.create(map)); });
  time_each("create a snapshot", 1, [&](size_t) { require_ok(copy.create_snapshot(world)); });
  size_t row = 0;
  print_row("update it after one edit", median_of([&] {
              require_ok(row++ % 2 == 0 ? edit(0) : undo(0));
              require_ok(world.commit());
              return microseconds_of([&] { require_ok(copy.update_snapshot()); });
            }));
  size_t size = 0;
  world.save({}, size);
  std::vector<std::byte> bytes(size);
  time_each("save", 1, [&](size_t) { require_ok(world.save(bytes, size)); });
  time_each("load and commit", 1, [&](size_t) {
    require_ok(copy.load(bytes));
    require_ok(copy.commit());
  });
}

inline void time_goal_areas(const Map& map, Query& query, std::span<const Cell> starts,
                            std::span<const Cell> goals) {
  std::vector<Cell> points(size_t{1} << 16);
  Path path;
  const auto time_goal = [&](std::string_view call, auto goal_of) {
    time_each(call, starts.size(),
              [&](size_t row) { return query.path_to(starts[row], goal_of(row), points, path); });
  };
  time_goal("path beside a cell", [&](size_t row) { return beside({goals[row], 1, 1}); });
  time_goal("path to within 8, in sight",
            [&](size_t row) { return within(8, goals[row], PF_GOAL_IN_SIGHT); });
  TargetSet set;
  require_ok(set.create(map));
  for (const Cell goal : goals) require_ok(set.add(goal));
  time_goal(fmt::format("path to any of a set of {}", set.size()),
            [&](size_t) { return any_of(set); });

  const pf_map_info info = map.info();
  const std::vector<uint16_t> extra(static_cast<size_t>(info.width) * info.height, 10);
  require_ok(query.set_layer({.extra = extra.data()}));
  time_each("path with a cost layer", starts.size(),
            [&](size_t row) { return query.path(starts[row], goals[row], points, path); });
  require_ok(query.clear_layer());
}

inline void time_in_play(const Map& map, std::span<const Cell> starts,
                         std::span<const Cell> goals) {
  World world;
  Query query;
  require_ok(world.create(map));
  require_ok(query.create(map, {.world = world.get()}));
  time_goal_areas(map, query, starts, goals);

  const auto close = [&](size_t row) { return world.set_cells({starts[row], 1, 1}, 0); };
  const auto reopen = [&](size_t row) { return world.restore_cells({starts[row], 1, 1}); };
  time_commits("commit one cell", world, starts.size(), close, reopen);
  uint32_t id = 0;
  require_ok(world.add_grid_link({starts[0], goals[0], 1}, id));
  time_commits(
      "commit one link", world, starts.size(),
      [&](size_t row) { return world.add_grid_link({starts[row], goals[row], 1}, id); },
      [&](size_t) { return world.remove_grid_link(id); });
  const auto set_edge = [&](size_t row, pf_edge edge) {
    const Cell at = starts[row];
    return world.set_edge(at, {at.x > map.info().origin.x ? at.x - 1 : at.x + 1, at.y}, edge);
  };
  time_commits(
      "commit one thin wall", world, starts.size(),
      [&](size_t row) { return set_edge(row, PF_EDGE_WALL); },
      [&](size_t row) { return set_edge(row, PF_EDGE_AS_BUILT); });
  for (size_t row = 1; row < starts.size(); ++row) require_ok(close(row));
  require_ok(world.commit());
  time_copies(map, world, close, reopen);
}

inline void time_walking(Query& query, std::span<const Position> starts,
                         std::span<const Position> goals) {
  std::vector<MeshPoint> kept(starts.size());
  MeshHit hit;
  time_each("place a point", starts.size(),
            [&](size_t row) { require_ok(query.place(starts[row], INFINITY, kept[row])); });
  time_each("move half a unit", starts.size(), [&](size_t row) {
    MeshPoint point = kept[row];
    return query.move(point, {point.position.x + 0.4, point.position.y + 0.3});
  });
  time_each("raycast", starts.size(),
            [&](size_t row) { return query.raycast(kept[row], goals[row], hit); });
  time_each("nearest wall", starts.size(),
            [&](size_t row) { return query.nearest_wall(kept[row], INFINITY, hit); });
  time_each("random point", starts.size(),
            [&](size_t row) { return query.random_point(kept[row], INFINITY, row, hit.point); });
}

inline void time_areas(const Map& map, std::span<const Position> starts,
                       std::span<const Position> goals) {
  std::vector<double> costs(map.area_count(), 1);
  if (costs.empty()) return;
  std::vector<Position> points(size_t{1} << 16);
  Path path;
  for (const Method method : {PF_AUTO, PF_HPA}) {
    Query query;
    require_ok(query.create(map, {.method = method}));
    time_each(fmt::format("change an area's cost, {}", pf_method_name(method)), 2, [&](size_t row) {
      costs.back() = row == 0 ? 2 : 3;
      require_ok(query.set_area_costs(costs));
    });
    time_each(fmt::format("path with that cost, {}", pf_method_name(method)), starts.size(),
              [&](size_t row) { return query.path(starts[row], goals[row], points, path); });
  }
}

inline void time_in_play(const Map& map, std::span<const Position> starts,
                         std::span<const Position> goals) {
  World world;
  Query query;
  require_ok(world.create(map));
  require_ok(query.create(map, {.world = world.get()}));
  time_walking(query, starts, goals);
  std::vector<Position> points(size_t{1} << 16);
  Path path;
  time_each("path that follows the ground", starts.size(), [&](size_t row) {
    return query.path(starts[row], goals[row], points, path, PF_FOLLOW_GROUND);
  });
  time_each("path to within 8, in sight", starts.size(), [&](size_t row) {
    return query.path_to(starts[row], within(8, goals[row], PF_GOAL_IN_SIGHT), points, path);
  });
  time_areas(map, starts, goals);

  uint32_t id = 0;
  const auto add = [&](size_t row) {
    return world.add_obstacle({.base = starts[row], .radius = 0.5}, id);
  };
  const auto remove = [&](size_t) { return world.remove_obstacle(id); };
  time_commits("commit one obstacle", world, starts.size(), add, remove);
  time_commits(
      "commit one link", world, starts.size(),
      [&](size_t row) { return world.add_mesh_link({starts[row], goals[row], 1}, id); },
      [&](size_t) { return world.remove_mesh_link(id); });
  for (size_t row = 1; row < starts.size(); ++row) require_ok(add(row));
  require_ok(world.commit());
  time_copies(map, world, add, remove);
}

}  // namespace pf
