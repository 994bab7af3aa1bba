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
