// The calls that every kind of map has, each over its own point type.
#include "runtime/api/query.hpp"

using namespace pf::rt;

#define PF_DEFINE_PATH_CALLS(kind, Kind)                                                           \
  pf_status pf_##kind##_path(pf_query* query, Kind::Point start, Kind::Point goal, uint32_t flags, \
                             Kind::Point* points, size_t capacity, pf_path* path) {                \
    return with_request<Kind>(query, [&](auto& request) {                                          \
      return request.find_path(start, goal, flags, {points, capacity}, *path);                     \
    });                                                                                            \
  }                                                                                                \
  pf_status pf_##kind##_distance(pf_query* query, Kind::Point start, Kind::Point goal,             \
                                 double* cost) {                                                   \
    return with_request<Kind>(                                                                     \
        query, [&](auto& request) { return request.find_distance(start, goal, *cost); });          \
  }                                                                                                \
  pf_status pf_##kind##_reachable(pf_query* query, Kind::Point start, Kind::Point goal) {          \
    return with_request<Kind>(query,                                                               \
                              [&](auto& request) { return request.reachable(start, goal); });      \
  }                                                                                                \
  pf_status pf_##kind##_next(pf_query* query, Kind::Point start, Kind::Point goal, uint32_t flags, \
                             Kind::Point* next) {                                                  \
    return with_request<Kind>(                                                                     \
        query, [&](auto& request) { return request.find_next(start, goal, flags, *next); });       \
  }                                                                                                \
  pf_status pf_##kind##_begin(pf_query* query, Kind::Point start, Kind::Point goal,                \
                              uint32_t flags) {                                                    \
    return with_request<Kind>(query,                                                               \
                              [&](auto& request) { return request.begin(start, goal, flags); });   \
  }                                                                                                \
  pf_status pf_##kind##_finish(pf_query* query, Kind::Point* points, size_t capacity,              \
                               pf_path* path) {                                                    \
    return with_request<Kind>(                                                                     \
        query, [&](auto& request) { return request.finish({points, capacity}, *path); });          \
  }

PF_DEFINE_PATH_CALLS(grid, GridKind)
PF_DEFINE_PATH_CALLS(graph, GraphKind)
PF_DEFINE_PATH_CALLS(mesh, MeshKind)

pf_status pf_grid_sight(pf_query* query, pf_cell from, pf_cell to) {
  return with_request<GridKind>(query, [&](auto& request) { return request.sight(from, to); });
}

pf_status pf_grid_walkable(pf_query* query, const pf_cell* points, size_t count) {
  return with_request<GridKind>(query, [&](auto& request) {
    return request.map().is_walkable({points, count}) ? PF_OK : PF_NO_PATH;
  });
}

pf_status pf_mesh_sight(pf_query* query, pf_position from, pf_position to) {
  return with_request<MeshKind>(query, [&](auto& request) { return request.sight(from, to); });
}

pf_status pf_mesh_walkable(pf_query* query, const pf_position* points, size_t count) {
  return with_request<MeshKind>(query, [&](auto& request) {
    return request.map().is_walkable({points, count}) ? PF_OK : PF_NO_PATH;
  });
}
