// The calls that every kind of map has, each over its own router and point type.
#include "runtime/api/query.hpp"

using namespace pf::rt;

#define PF_DEFINE_PATH_CALLS(kind, Router)                                                        \
  pf_status pf_##kind##_path(pf_query* query, Router::Point start, Router::Point goal,            \
                             uint32_t flags, Router::Point* points, size_t capacity,              \
                             pf_path* path) {                                                     \
    return with_trip<Router>(query, [&](auto& trip) {                                             \
      return trip.find_path(start, goal, flags, {points, capacity}, *path);                       \
    });                                                                                           \
  }                                                                                               \
  pf_status pf_##kind##_distance(pf_query* query, Router::Point start, Router::Point goal,        \
                                 double* cost) {                                                  \
    return with_trip<Router>(query,                                                               \
                             [&](auto& trip) { return trip.find_distance(start, goal, *cost); }); \
  }                                                                                               \
  pf_status pf_##kind##_reachable(pf_query* query, Router::Point start, Router::Point goal) {     \
    return with_trip<Router>(query, [&](auto& trip) { return trip.reachable(start, goal); });     \
  }                                                                                               \
  pf_status pf_##kind##_next(pf_query* query, Router::Point start, Router::Point goal,            \
                             uint32_t flags, Router::Point* next) {                               \
    return with_trip<Router>(                                                                     \
        query, [&](auto& trip) { return trip.find_next(start, goal, flags, *next); });            \
  }                                                                                               \
  pf_status pf_##kind##_begin(pf_query* query, Router::Point start, Router::Point goal,           \
                              uint32_t flags) {                                                   \
    return with_trip<Router>(query, [&](auto& trip) { return trip.begin(start, goal, flags); });  \
  }                                                                                               \
  pf_status pf_##kind##_finish(pf_query* query, Router::Point* points, size_t capacity,           \
                               pf_path* path) {                                                   \
    return with_trip<Router>(query,                                                               \
                             [&](auto& trip) { return trip.finish({points, capacity}, *path); }); \
  }

PF_DEFINE_PATH_CALLS(grid, GridRouter)
PF_DEFINE_PATH_CALLS(graph, GraphRouter)
PF_DEFINE_PATH_CALLS(mesh, MeshRouter)

pf_status pf_grid_sight(pf_query* query, pf_cell from, pf_cell to) {
  return with_trip<GridRouter>(query, [&](auto& trip) { return trip.router.sight(from, to); });
}

pf_status pf_grid_walkable(pf_query* query, const pf_cell* points, size_t count) {
  return with_trip<GridRouter>(query,
                               [&](auto& trip) { return trip.router.walkable({points, count}); });
}

pf_status pf_mesh_sight(pf_query* query, pf_position from, pf_position to) {
  return with_trip<MeshRouter>(query, [&](auto& trip) { return trip.router.sight(from, to); });
}

pf_status pf_mesh_walkable(pf_query* query, const pf_position* points, size_t count) {
  return with_trip<MeshRouter>(query,
                               [&](auto& trip) { return trip.router.walkable({points, count}); });
}

pf_status pf_mesh_locate(pf_query* query, pf_position point, double distance, pf_position* nearest,
                         uint32_t* face) {
  return with_trip<MeshRouter>(query, [&](auto& trip) {
    if (!(distance >= 0)) return PF_BAD_ARGUMENT;
    // Merged faces do not have the source's numbers.
    const MeshView& mesh =
        trip.router.edited() ? trip.router.ground() : query->agent->mesh.unmerged;
    MeshSpots spots = distance == 0 ? locate(mesh, point) : MeshSpots();
    if (spots.empty()) spots = nearest_spots(mesh, point, distance);
    if (spots.empty()) return PF_NO_PATH;
    if (nearest != nullptr) *nearest = position_of(mesh, spots.front());
    if (face != nullptr) *face = mesh.faces[spots.front().face].source;
    return PF_OK;
  });
}
