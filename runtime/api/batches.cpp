// The calls that answer many queries at once, each over its own point type.
#include "runtime/api/query.hpp"
#include "runtime/query/batch.hpp"

using namespace pf::rt;

#define PF_DEFINE_BATCH_CALLS(kind, Kind)                                                    \
  pf_status pf_##kind##_paths(pf_query* query, const Kind::Point* starts,                    \
                              const Kind::Point* goals, size_t count, uint32_t flags,        \
                              Kind::Point* points, size_t capacity, pf_batch_path* paths) {  \
    return with_request<Kind>(query, [&](auto& request) {                                    \
      return Batch<Kind>(request, {starts, count}, {goals, count})                           \
          .find_paths(flags, {points, capacity}, paths);                                     \
    });                                                                                      \
  }                                                                                          \
  pf_status pf_##kind##_distances(pf_query* query, const Kind::Point* starts,                \
                                  const Kind::Point* goals, size_t count, double* costs,     \
                                  pf_status* statuses) {                                     \
    return with_request<Kind>(query, [&](auto& request) {                                    \
      Batch<Kind>(request, {starts, count}, {goals, count}).find_distances(costs, statuses); \
      return PF_OK;                                                                          \
    });                                                                                      \
  }

PF_DEFINE_BATCH_CALLS(grid, GridKind)
PF_DEFINE_BATCH_CALLS(graph, GraphKind)
PF_DEFINE_BATCH_CALLS(mesh, MeshKind)
