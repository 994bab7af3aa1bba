// A thin C++ wrapper: it owns the objects of pf.h and picks each call by its point type. The
// contracts are those in pf.h. Nothing here throws or allocates.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "pf/pf.h"

namespace pf {

using Status = pf_status;
using Method = pf_method;
using Cell = pf_cell;
using Position = pf_position;
using Node = pf_node;
using Path = pf_path;

namespace detail {

template <class Object, void (*kDestroy)(Object*)>
class Handle {
 public:
  Object* get() const { return object_.get(); }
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
    static constexpr auto kReachable = pf_##kind##_reachable; \
    static constexpr auto kBegin = pf_##kind##_begin;         \
    static constexpr auto kFinish = pf_##kind##_finish;       \
  }
PF_CALLS(grid, Cell);
PF_CALLS(graph, Node);
#undef PF_CALLS
template <>
struct Calls<int> : Calls<Node> {};

/// Lets only the first point of a call decide its type.
template <class Point>
using Like = typename Calls<Point>::Point;

}  // namespace detail

class Map : public detail::Handle<pf_map, pf_map_close> {
 public:
  [[nodiscard]] Status open(const char* path, const pf_open_options& options = {}) {
    return replace([&](pf_map** map) { return pf_map_open_file(path, &options, map); });
  }
  [[nodiscard]] Status open(const void* bytes, size_t size, const pf_open_options& options = {}) {
    return replace([&](pf_map** map) { return pf_map_open_bytes(bytes, size, &options, map); });
  }
  [[nodiscard]] Status create_grid(const uint8_t* tiles, int32_t width, int32_t height,
                                   const pf_grid_options& options = {}) {
    return replace(
        [&](pf_map** map) { return pf_map_create_grid(tiles, width, height, &options, map); });
  }

  pf_map_info info() const {
    pf_map_info info;
    pf_map_get_info(get(), &info);
    return info;
  }
  const char* agent_name(uint32_t agent) const { return pf_map_agent_name(get(), agent); }
  bool supports(Method method, uint32_t agent = 0) const {
    return pf_map_supports(get(), agent, method) != 0;
  }
  Status write_stored(std::span<std::byte> bytes, size_t& size) const {
    return pf_map_write_stored(get(), bytes.data(), bytes.size(), &size);
  }
};

/// A call whose first point is written `{x, y}` is for a grid.
class Query : public detail::Handle<pf_query, pf_query_destroy> {
 public:
  [[nodiscard]] Status create(const Map& map, const pf_query_options& options = {}) {
    return replace([&](pf_query** query) { return pf_query_create(map.get(), &options, query); });
  }
  Status use(Method method) { return pf_query_use(get(), method); }

  template <class Point = Cell>
  Status path(Point start, detail::Like<Point> goal, std::span<detail::Like<Point>> points,
              Path& path, uint32_t flags = 0) {
    return detail::Calls<Point>::kPath(get(), start, goal, flags, points.data(), points.size(),
                                       &path);
  }
  template <class Point = Cell>
  Status distance(Point start, detail::Like<Point> goal, double& cost) {
    return detail::Calls<Point>::kDistance(get(), start, goal, &cost);
  }
  template <class Point = Cell>
  Status reachable(Point start, detail::Like<Point> goal) {
    return detail::Calls<Point>::kReachable(get(), start, goal);
  }

  template <class Point = Cell>
  Status begin(Point start, detail::Like<Point> goal, uint32_t flags = 0) {
    return detail::Calls<Point>::kBegin(get(), start, goal, flags);
  }
  Status advance(uint64_t work_budget) { return pf_query_advance(get(), work_budget); }
  template <class Point = Cell>
  Status finish(std::span<detail::Like<Point>> points, Path& path) {
    return detail::Calls<Point>::kFinish(get(), points.data(), points.size(), &path);
  }

  pf_query_report report() const {
    pf_query_report report;
    pf_query_get_report(get(), &report);
    return report;
  }
};

}  // namespace pf
