// A thin C++ wrapper: it owns the objects of pf.h and picks each call by its point type. The
// contracts are those in pf.h. Nothing here throws or allocates.
//
// Where a C call takes a pointer with no size, an overload takes a span and checks its size: too
// little input gives PF_BAD_ARGUMENT, and too little room for output gives PF_SHORT_BUFFER.
// A status may be ignored only from the calls that are also used just to ask for a size.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <type_traits>

#include "pf/pf.h"

// These are templates so that a program's own operator== for the same types takes precedence.
template <std::same_as<pf_cell> Cell>
[[nodiscard]] constexpr bool operator==(const Cell& a, const Cell& b) {
  return a.x == b.x && a.y == b.y;
}
template <std::same_as<pf_position> Position>
[[nodiscard]] constexpr bool operator==(const Position& a, const Position& b) {
  return a.x == b.x && a.y == b.y && a.height == b.height;
}

namespace pf {

using Status = pf_status;
using Method = pf_method;
using Cell = pf_cell;
using Position = pf_position;
using Node = pf_node;
using Path = pf_path;
using BatchPath = pf_batch_path;
using MeshPoint = pf_mesh_point;
using MeshHit = pf_mesh_hit;

namespace detail {

template <class Object, void (*kDestroy)(Object*)>
class Handle {
 public:
  [[nodiscard]] Object* get() const { return object_.get(); }
  explicit operator bool() const { return object_ != nullptr; }

 protected:
  /// Keeps the old object if `create` fails.
  template <class Create>
  Status replace(Create create) {
    Object* made = nullptr;
    const Status status = create(&made);
    if (status == PF_OK) object_.reset(made);
    return status;
  }

 private:
  struct Destroy {
    void operator()(Object* object) const { kDestroy(object); }
  };
  std::unique_ptr<Object, Destroy> object_;
};

/// The C calls for a point type. Integers are nodes.
template <class Point>
struct Calls;

#define PF_CALLS(kind, Type)                                  \
  template <>                                                 \
  struct Calls<Type> {                                        \
    using Point = Type;                                       \
    static constexpr auto kPath = pf_##kind##_path;           \
    static constexpr auto kDistance = pf_##kind##_distance;   \
    static constexpr auto kPaths = pf_##kind##_paths;         \
    static constexpr auto kDistances = pf_##kind##_distances; \
    static constexpr auto kReachable = pf_##kind##_reachable; \
    static constexpr auto kNext = pf_##kind##_next;           \
    static constexpr auto kTargets = pf_##kind##_targets;     \
    static constexpr auto kNearest = pf_##kind##_nearest;     \
    static constexpr auto kMatrix = pf_##kind##_matrix;       \
    static constexpr auto kBegin = pf_##kind##_begin;         \
    static constexpr auto kFinish = pf_##kind##_finish;       \
  }
PF_CALLS(grid, Cell);
PF_CALLS(graph, Node);
PF_CALLS(mesh, Position);
#undef PF_CALLS
template <>
struct Calls<int> : Calls<Node> {};

template <class Points>
using CallsFor = Calls<std::remove_cvref_t<decltype(*std::data(std::declval<const Points&>()))>>;

/// Lets only the first point of a call decide its type.
template <class Point>
using Like = typename Calls<Point>::Point;

/// Whether `size` items hold these rows, whose starts are `stride` apart. Sides that are not
/// positive pass, and are left for the C call to judge.
constexpr bool holds_rows(size_t size, int32_t width, int32_t height, size_t stride = 0) {
  if (width <= 0 || height <= 0) return true;
  const auto row = static_cast<size_t>(width);
  return size >= row &&
         (size - row) / (stride != 0 ? stride : row) >= static_cast<size_t>(height - 1);
}

}  // namespace detail

class Map : public detail::Handle<pf_map, pf_map_close> {
 public:
  [[nodiscard]] Status open(const char* path, const pf_open_options& options = {}) {
    return replace([&](pf_map** map) { return pf_map_open_file(path, &options, map); });
  }
  [[nodiscard]] Status open(const void* bytes, size_t size, const pf_open_options& options = {}) {
    return replace([&](pf_map** map) { return pf_map_open_bytes(bytes, size, &options, map); });
  }
  [[nodiscard]] Status open(std::span<const std::byte> bytes, const pf_open_options& options = {}) {
    return open(bytes.data(), bytes.size(), options);
  }
  [[nodiscard]] Status open(std::span<const uint8_t> bytes, const pf_open_options& options = {}) {
    return open(bytes.data(), bytes.size(), options);
  }
  [[nodiscard]] Status create_grid(const uint8_t* tiles, int32_t width, int32_t height,
                                   const pf_grid_options& options = {}) {
    return replace(
        [&](pf_map** map) { return pf_map_create_grid(tiles, width, height, &options, map); });
  }
  [[nodiscard]] Status create_grid(std::span<const uint8_t> tiles, int32_t width, int32_t height,
                                   const pf_grid_options& options = {},
                                   std::span<const pf_grid_agent> agents = {},
                                   std::span<const pf_grid_link> links = {}) {
    if (!detail::holds_rows(tiles.size(), width, height, options.row_bytes)) return PF_BAD_ARGUMENT;
    return replace([&](pf_map** map) {
      return pf_map_create_grid_with(tiles.data(), width, height, &options, agents.data(),
                                     agents.size(), links.data(), links.size(), map);
    });
  }

  [[nodiscard]] pf_map_info info() const {
    pf_map_info info;
    pf_map_get_info(get(), &info);
    return info;
  }
  [[nodiscard]] const char* agent_name(uint32_t agent) const {
    return pf_map_agent_name(get(), agent);
  }
  [[nodiscard]] uint32_t area_count(uint32_t agent = 0) const {
    return pf_map_area_count(get(), agent);
  }
  [[nodiscard]] Status get_area(uint32_t index, pf_area& area, uint32_t agent = 0) const {
    return pf_map_get_area(get(), agent, index, &area);
  }
  [[nodiscard]] bool supports(Method method, uint32_t agent = 0) const {
    return pf_map_supports(get(), agent, method) != 0;
  }
  Status write_stored(std::span<std::byte> bytes, size_t& size) const {
    return pf_map_write_stored(get(), bytes.data(), bytes.size(), &size);
  }
};

class World : public detail::Handle<pf_world, pf_world_destroy> {
 public:
  [[nodiscard]] Status create(const Map& map, const pf_allocator& allocator = {}) {
    return replace([&](pf_world** world) { return pf_world_create(map.get(), &allocator, world); });
  }
  [[nodiscard]] Status create_with(const Map& map, const pf_world_options& options) {
    return replace(
        [&](pf_world** world) { return pf_world_create_with(map.get(), &options, world); });
  }
  /// Makes this a snapshot of `world`.
  [[nodiscard]] Status create_snapshot(const World& world, const pf_allocator& allocator = {}) {
    return replace(
        [&](pf_world** made) { return pf_world_create_snapshot(world.get(), &allocator, made); });
  }
  [[nodiscard]] Status update_snapshot(uint32_t flags = 0) {
    return pf_world_update_snapshot(get(), flags);
  }

  [[nodiscard]] Status set_cells(pf_rectangle cells, uint16_t terrain,
                                 uint32_t agent = PF_EVERY_AGENT) {
    return pf_world_set_cells(get(), cells, terrain, agent);
  }
  [[nodiscard]] Status stamp_cells(pf_rectangle cells, const uint16_t* terrain,
                                   uint32_t agent = PF_EVERY_AGENT) {
    return pf_world_stamp_cells(get(), cells, terrain, agent);
  }
  [[nodiscard]] Status stamp_cells(pf_rectangle cells, std::span<const uint16_t> terrain,
                                   uint32_t agent = PF_EVERY_AGENT) {
    if (!detail::holds_rows(terrain.size(), cells.width, cells.height)) return PF_BAD_ARGUMENT;
    return stamp_cells(cells, terrain.data(), agent);
  }
  [[nodiscard]] Status restore_cells(pf_rectangle cells, uint32_t agent = PF_EVERY_AGENT) {
    return pf_world_restore_agent_cells(get(), cells, agent);
  }
  [[nodiscard]] Status set_edge(Cell from, Cell to, pf_edge edge, uint32_t agent = PF_EVERY_AGENT) {
    return pf_world_set_edge(get(), from, to, edge, agent);
  }
  [[nodiscard]] Status set_face(uint32_t face, bool open) {
    return pf_world_set_face(get(), face, open ? 1 : 0);
  }
  [[nodiscard]] Status add_grid_link(const pf_grid_link& link, uint32_t& id) {
    return pf_world_add_grid_link(get(), &link, &id);
  }
  [[nodiscard]] Status remove_grid_link(uint32_t id) {
    return pf_world_remove_grid_link(get(), id);
  }
  [[nodiscard]] Status get_grid_link(uint32_t id, pf_grid_link& link) const {
    return pf_world_get_grid_link(get(), id, &link);
  }
  [[nodiscard]] Status add_obstacle(const pf_obstacle& obstacle, uint32_t& id) {
    return pf_world_add_obstacle(get(), &obstacle, &id);
  }
  [[nodiscard]] Status move_obstacle(uint32_t id, Position base, pf_offset heading = {}) {
    return pf_world_move_obstacle(get(), id, base, heading);
  }
  [[nodiscard]] Status remove_obstacle(uint32_t id) { return pf_world_remove_obstacle(get(), id); }
  [[nodiscard]] Status get_obstacle(uint32_t id, pf_obstacle& obstacle) const {
    return pf_world_get_obstacle(get(), id, &obstacle);
  }
  [[nodiscard]] Status add_mesh_link(const pf_mesh_link& link, uint32_t& id) {
    return pf_world_add_mesh_link(get(), &link, &id);
  }
  [[nodiscard]] Status remove_mesh_link(uint32_t id) {
    return pf_world_remove_mesh_link(get(), id);
  }
  [[nodiscard]] Status get_mesh_link(uint32_t id, pf_mesh_link& link) const {
    return pf_world_get_mesh_link(get(), id, &link);
  }
  [[nodiscard]] Status set_link(uint32_t link, bool enabled) {
    return pf_world_set_link(get(), link, enabled ? 1 : 0);
  }
  [[nodiscard]] Status commit() { return pf_world_commit(get()); }

  [[nodiscard]] Status get_cells(pf_rectangle cells, std::span<uint16_t> terrain,
                                 uint32_t agent = 0) const {
    if (!detail::holds_rows(terrain.size(), cells.width, cells.height)) return PF_SHORT_BUFFER;
    return pf_world_get_cells(get(), cells, terrain.data(), agent);
  }
  [[nodiscard]] Status get_cell(Cell cell, uint16_t& terrain, uint32_t agent = 0) const {
    return pf_world_get_cells(get(), {cell, 1, 1}, &terrain, agent);
  }
  [[nodiscard]] uint64_t commit_count() const { return pf_world_commit_count(get()); }
  Status list_changes(uint64_t since, std::span<pf_rectangle> changes, size_t& count,
                      uint32_t agent = 0) const {
    return pf_world_list_changes(get(), agent, since, changes.data(), changes.size(), &count);
  }

  Status list_edits(std::span<pf_edit> edits, size_t& count) const {
    return pf_world_list_edits(get(), edits.data(), edits.size(), &count);
  }
  Status save(std::span<std::byte> bytes, size_t& size) const {
    return pf_world_save(get(), bytes.data(), bytes.size(), &size);
  }
  [[nodiscard]] Status load(std::span<const std::byte> bytes) {
    return pf_world_load(get(), bytes.data(), bytes.size());
  }
};

class TargetSet : public detail::Handle<pf_target_set, pf_target_set_destroy> {
 public:
  [[nodiscard]] Status create(const Map& map, const pf_allocator& allocator = {}) {
    return replace(
        [&](pf_target_set** set) { return pf_target_set_create(map.get(), &allocator, set); });
  }
  [[nodiscard]] Status add(Cell cell) { return pf_target_set_add(get(), cell); }
  [[nodiscard]] Status remove(Cell cell) { return pf_target_set_remove(get(), cell); }
  [[nodiscard]] size_t size() const { return pf_target_set_size(get()); }
};

using Goal = pf_grid_goal;

[[nodiscard]] inline Goal beside(pf_rectangle cells, uint32_t flags = 0) {
  return {PF_TO_BESIDE, flags, cells, 0, nullptr, 0, nullptr};
}
[[nodiscard]] inline Goal within(double range, Cell cell, uint32_t flags = 0) {
  return {PF_TO_WITHIN, flags, {cell, 1, 1}, range, nullptr, 0, nullptr};
}
[[nodiscard]] inline Goal any_of(std::span<const Cell> cells, uint32_t flags = 0) {
  return {PF_TO_ANY_OF, flags, {}, 0, cells.data(), cells.size(), nullptr};
}
[[nodiscard]] inline Goal any_of(const TargetSet& set, uint32_t flags = 0) {
  return {PF_TO_SET, flags, {}, 0, nullptr, 0, set.get()};
}

using MeshGoal = pf_mesh_goal;

/// A template, so that a target written `{x, y}` is a cell.
template <std::same_as<Position> Point>
[[nodiscard]] MeshGoal within(double range, Point target, uint32_t flags = 0, double rise = 0) {
  return {target, range, rise, flags};
}

/// A call whose first point is written `{x, y}` is for a grid.
class Query : public detail::Handle<pf_query, pf_query_destroy> {
 public:
  [[nodiscard]] Status create(const Map& map, const pf_query_options& options = {}) {
    return replace([&](pf_query** query) { return pf_query_create(map.get(), &options, query); });
  }
  [[nodiscard]] Status use(Method method) { return pf_query_use(get(), method); }

  template <class Point = Cell>
  [[nodiscard]] Status path(Point start, detail::Like<Point> goal,
                            std::span<detail::Like<Point>> points, Path& path, uint32_t flags = 0) {
    return detail::Calls<Point>::kPath(get(), start, goal, flags, points.data(), points.size(),
                                       &path);
  }
  template <class Point = Cell>
  [[nodiscard]] Status distance(Point start, detail::Like<Point> goal, double& cost) {
    return detail::Calls<Point>::kDistance(get(), start, goal, &cost);
  }
  template <class Point = Cell>
  [[nodiscard]] Status reachable(Point start, detail::Like<Point> goal) {
    return detail::Calls<Point>::kReachable(get(), start, goal);
  }

  [[nodiscard]] Status path_to(Cell start, const Goal& goal, std::span<Cell> points, Path& path,
                               uint32_t flags = 0) {
    return pf_grid_path_to(get(), start, &goal, flags, points.data(), points.size(), &path,
                           nullptr);
  }
  [[nodiscard]] Status begin_to(Cell start, const Goal& goal, uint32_t flags = 0) {
    return pf_grid_begin_to(get(), start, &goal, flags);
  }
  [[nodiscard]] Status path_to(Position start, const MeshGoal& goal, std::span<Position> points,
                               Path& path, uint32_t flags = 0) {
    return pf_mesh_path_to(get(), start, &goal, flags, points.data(), points.size(), &path);
  }
  [[nodiscard]] Status begin_to(Position start, const MeshGoal& goal, uint32_t flags = 0) {
    return pf_mesh_begin_to(get(), start, &goal, flags);
  }
  [[nodiscard]] Status reached_target(Cell& target) {
    return pf_grid_reached_target(get(), &target);
  }
  [[nodiscard]] Status set_layer(const pf_cost_layer& layer) {
    return pf_query_set_layer(get(), &layer);
  }
  [[nodiscard]] Status clear_layer() { return pf_query_set_layer(get(), nullptr); }

  /// `starts` and `goals` are contiguous ranges of points, and equally long.
  template <class Starts, class Point = typename detail::CallsFor<Starts>::Point>
  [[nodiscard]] Status paths(const Starts& starts, std::span<const detail::Like<Point>> goals,
                             std::span<detail::Like<Point>> points, std::span<BatchPath> paths,
                             uint32_t flags = 0) {
    if (std::size(starts) != goals.size()) return PF_BAD_ARGUMENT;
    if (paths.size() < goals.size()) return PF_SHORT_BUFFER;
    return detail::Calls<Point>::kPaths(get(), std::data(starts), goals.data(), goals.size(), flags,
                                        points.data(), points.size(), paths.data());
  }
  /// An empty `statuses` is left out.
  template <class Starts, class Point = typename detail::CallsFor<Starts>::Point>
  [[nodiscard]] Status distances(const Starts& starts, std::span<const detail::Like<Point>> goals,
                                 std::span<double> costs, std::span<Status> statuses = {}) {
    if (std::size(starts) != goals.size()) return PF_BAD_ARGUMENT;
    if (costs.size() < goals.size() || (!statuses.empty() && statuses.size() < goals.size()))
      return PF_SHORT_BUFFER;
    return detail::Calls<Point>::kDistances(get(), std::data(starts), goals.data(), goals.size(),
                                            costs.data(),
                                            statuses.empty() ? nullptr : statuses.data());
  }

  template <class Point = Cell>
  [[nodiscard]] Status begin(Point start, detail::Like<Point> goal, uint32_t flags = 0) {
    return detail::Calls<Point>::kBegin(get(), start, goal, flags);
  }
  [[nodiscard]] Status advance(uint64_t work_budget) {
    return pf_query_advance(get(), work_budget);
  }
  template <class Point = Cell>
  [[nodiscard]] Status finish(std::span<detail::Like<Point>> points, Path& path) {
    return detail::Calls<Point>::kFinish(get(), points.data(), points.size(), &path);
  }

  template <class Point = Cell>
  [[nodiscard]] Status next(Point start, detail::Like<Point> goal, detail::Like<Point>& next,
                            uint32_t flags = 0) {
    return detail::Calls<Point>::kNext(get(), start, goal, flags, &next);
  }
  template <class Point = Cell>
  [[nodiscard]] Status sight(Point from, detail::Like<Point> to) {
    if constexpr (std::is_same_v<Point, Cell>) {
      return pf_grid_sight(get(), from, to);
    } else {
      return pf_mesh_sight(get(), from, to);
    }
  }
  [[nodiscard]] Status walkable(std::span<const Cell> points) {
    return pf_grid_walkable(get(), points.data(), points.size());
  }
  [[nodiscard]] Status walkable(std::span<const Position> points) {
    return pf_mesh_walkable(get(), points.data(), points.size());
  }
  [[nodiscard]] Status locate(Position point, double distance, Position* nearest,
                              uint32_t* face = nullptr) {
    return pf_mesh_locate(get(), point, distance, nearest, face);
  }

  [[nodiscard]] Status place(Position position, double distance, MeshPoint& point) {
    return pf_mesh_place(get(), position, distance, &point);
  }
  [[nodiscard]] Status height(Position position, double& height) {
    return pf_mesh_height(get(), position, &height);
  }
  [[nodiscard]] Status move(MeshPoint& point, Position target) {
    return pf_mesh_move(get(), &point, target);
  }
  [[nodiscard]] Status raycast(const MeshPoint& from, Position target, MeshHit& hit) {
    return pf_mesh_raycast(get(), &from, target, &hit);
  }
  [[nodiscard]] Status nearest_wall(const MeshPoint& from, double radius, MeshHit& hit) {
    return pf_mesh_nearest_wall(get(), &from, radius, &hit);
  }
  [[nodiscard]] Status random_point(const MeshPoint& from, double radius, uint64_t seed,
                                    MeshPoint& point) {
    return pf_mesh_random_point(get(), &from, radius, seed, &point);
  }
  [[nodiscard]] Status set_ground_tolerance(double height) {
    return pf_mesh_set_ground_tolerance(get(), height);
  }
  Status triangles(std::span<pf_mesh_triangle> triangles, size_t& count) {
    return pf_mesh_triangles(get(), triangles.data(), triangles.size(), &count);
  }

  [[nodiscard]] Status set_area_cost(const char* selector, double cost) {
    return pf_query_set_area_cost(get(), selector, cost);
  }
  [[nodiscard]] Status set_area_costs(std::span<const double> costs) {
    return pf_query_set_area_costs(get(), costs.data(), costs.size());
  }
  Status crossings(std::span<const Position> points, std::span<pf_area_crossing> crossings,
                   size_t& count) {
    return pf_mesh_crossings(get(), points.data(), points.size(), crossings.data(),
                             crossings.size(), &count);
  }

  [[nodiscard]] pf_query_report report() const {
    pf_query_report report;
    pf_query_get_report(get(), &report);
    return report;
  }
};

/// A query's mesh calls in the vectors of an engine with y up, such as `glm::vec3`. `Vector` must
/// consist of the floats x, y and z. `position` and `vector` convert for any other call.
template <class Vector = pf_vector>
class YUp {
  static_assert(sizeof(Vector) == sizeof(pf_vector) && std::is_trivially_copyable_v<Vector> &&
                std::is_same_v<decltype(Vector::x), float>);

 public:
  /// `query` must outlive this.
  explicit YUp(Query& query) : query_(&query) {}

  [[nodiscard]] static Position position(const Vector& at) { return {at.x, at.z, at.y}; }
  [[nodiscard]] static Vector vector(const Position& at) {
    return {static_cast<float>(at.x), static_cast<float>(at.height), static_cast<float>(at.y)};
  }
  [[nodiscard]] static Vector vector(const MeshPoint& point) { return vector(point.position); }
  [[nodiscard]] static Vector normal(const MeshHit& hit) {
    return vector(Position{hit.normal_x, hit.normal_y, 0});
  }

  [[nodiscard]] Status path(const Vector& start, const Vector& goal, std::span<Vector> points,
                            Path& path, uint32_t flags = 0) const {
    // Finishing repeats whatever status ended the search.
    if (begin(start, goal, flags) == PF_IN_PROGRESS) (void)query_->advance(UINT64_MAX);
    return finish(points, path);
  }
  [[nodiscard]] Status begin(const Vector& start, const Vector& goal, uint32_t flags = 0) const {
    return query_->begin(position(start), position(goal), flags);
  }
  [[nodiscard]] Status finish(std::span<Vector> points, Path& path) const {
    return pf_mesh_finish_y_up(query_->get(), reinterpret_cast<pf_vector*>(points.data()),
                               points.size(), &path);
  }
  [[nodiscard]] Status distance(const Vector& start, const Vector& goal, double& cost) const {
    return query_->distance(position(start), position(goal), cost);
  }
  [[nodiscard]] Status reachable(const Vector& start, const Vector& goal) const {
    return query_->reachable(position(start), position(goal));
  }
  [[nodiscard]] Status next(const Vector& start, const Vector& goal, Vector& next,
                            uint32_t flags = 0) const {
    Position found = position(start);
    const Status status = query_->next(found, position(goal), found, flags);
    next = vector(found);
    return status;
  }
  [[nodiscard]] Status sight(const Vector& from, const Vector& to) const {
    return query_->sight(position(from), position(to));
  }
  [[nodiscard]] Status place(const Vector& at, double distance, MeshPoint& point) const {
    return query_->place(position(at), distance, point);
  }
  [[nodiscard]] Status height(const Vector& at, double& height) const {
    return query_->height(position(at), height);
  }
  [[nodiscard]] Status move(MeshPoint& point, const Vector& target) const {
    return query_->move(point, position(target));
  }
  [[nodiscard]] Status raycast(const MeshPoint& from, const Vector& target, MeshHit& hit) const {
    return query_->raycast(from, position(target), hit);
  }

 private:
  Query* query_;
};

/// `points` and `starts` are any contiguous range of points.
class Targets : public detail::Handle<pf_targets, pf_targets_destroy> {
 public:
  template <class Points>
  [[nodiscard]] Status create(Query& query, const Points& points) {
    const Status status = replace([&](pf_targets** targets) {
      return detail::CallsFor<Points>::kTargets(query.get(), std::data(points), std::size(points),
                                                targets);
    });
    if (status == PF_OK) count_ = std::size(points);
    return status;
  }
  template <class Point = Cell>
  [[nodiscard]] Status nearest(Query& query, Point start, size_t& index, double& cost) const {
    return detail::Calls<Point>::kNearest(query.get(), start, get(), &index, &cost);
  }
  template <class Points>
  [[nodiscard]] Status matrix(Query& query, const Points& starts, double* costs) const {
    return detail::CallsFor<Points>::kMatrix(query.get(), std::data(starts), std::size(starts),
                                             get(), costs);
  }
  template <class Points>
  [[nodiscard]] Status matrix(Query& query, const Points& starts, std::span<double> costs) const {
    if (count_ != 0 && costs.size() / count_ < std::size(starts)) return PF_SHORT_BUFFER;
    return matrix(query, starts, costs.data());
  }

 private:
  size_t count_ = 0;
};

class Flow : public detail::Handle<pf_flow, pf_flow_destroy> {
 public:
  [[nodiscard]] Status create(const Map& map, const pf_flow_options& options = {}) {
    const Status status =
        replace([&](pf_flow** flow) { return pf_flow_create(map.get(), &options, flow); });
    if (status != PF_OK) return status;
    const pf_map_info info = map.info();
    cell_count_ = static_cast<size_t>(info.width) * static_cast<size_t>(info.height);
    return PF_OK;
  }
  [[nodiscard]] Status compute(std::span<const Cell> goals,
                               double limit = std::numeric_limits<double>::infinity(),
                               uint32_t flags = 0) {
    return pf_flow_compute(get(), goals.data(), goals.size(), limit, flags);
  }
  [[nodiscard]] Status begin(std::span<const Cell> goals,
                             double limit = std::numeric_limits<double>::infinity(),
                             uint32_t flags = 0) {
    return pf_flow_begin(get(), goals.data(), goals.size(), limit, flags);
  }
  [[nodiscard]] Status advance(uint64_t work_budget = UINT64_MAX) {
    return pf_flow_advance(get(), work_budget);
  }
  [[nodiscard]] Status set_layer(const pf_cost_layer& layer) {
    return pf_flow_set_layer(get(), &layer);
  }
  [[nodiscard]] Status clear_layer() { return pf_flow_set_layer(get(), nullptr); }
  [[nodiscard]] Status touch(pf_rectangle cells) { return pf_flow_touch(get(), cells); }
  [[nodiscard]] Status at(Cell cell, pf_flow_step& step) const {
    return pf_flow_at(get(), cell, &step);
  }
  [[nodiscard]] Status write(double* costs, uint8_t* directions) const {
    return pf_flow_write(get(), costs, directions);
  }
  /// An empty span is left out.
  [[nodiscard]] Status write(std::span<double> costs, std::span<uint8_t> directions) const {
    const auto is_short = [&](size_t size) { return size != 0 && size < cell_count_; };
    if (is_short(costs.size()) || is_short(directions.size())) return PF_SHORT_BUFFER;
    return write(costs.empty() ? nullptr : costs.data(),
                 directions.empty() ? nullptr : directions.data());
  }

 private:
  size_t cell_count_ = 0;
};

}  // namespace pf
