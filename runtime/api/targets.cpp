#include "runtime/route/targets.hpp"

#include "runtime/api/query.hpp"

using namespace pf::rt;

struct pf_targets {
  pf_allocator allocator{};
  const Agent* agent = nullptr;
  std::variant<Targets<GridRouter>, Targets<GraphRouter>, Targets<MeshRouter>> set;
};

namespace {

template <class Router>
pf_status create_targets(pf_query* query, std::span<const typename Router::Point> points,
                         pf_targets** targets) {
  return with_trip<Router>(query, [&](Trip<Router>& trip) {
    return create_object(query->allocator, targets, [&](pf_targets& made) {
      made.agent = query->agent;
      return made.set.emplace<Targets<Router>>().create(made.allocator, trip, *made.agent, points);
    });
  });
}

template <class Router, class Call>
pf_status with_targets(pf_query* query, const pf_targets* targets, Call call) {
  return with_trip<Router>(query, [&](Trip<Router>& trip) {
    if (targets == nullptr || targets->agent != query->agent) return PF_BAD_ARGUMENT;
    return call(trip, *std::get_if<Targets<Router>>(&targets->set));
  });
}

}  // namespace

#define PF_DEFINE_BATCH_CALLS(kind, Router)                                                      \
  pf_status pf_##kind##_targets(pf_query* query, const Router::Point* points, size_t count,      \
                                pf_targets** targets) {                                          \
    return create_targets<Router>(query, {points, count}, targets);                              \
  }                                                                                              \
  pf_status pf_##kind##_nearest(pf_query* query, Router::Point start, const pf_targets* targets, \
                                size_t* index, double* cost) {                                   \
    return with_targets<Router>(query, targets, [&](auto& trip, const auto& set) {               \
      return set.nearest(trip, start, *index, *cost);                                            \
    });                                                                                          \
  }                                                                                              \
  pf_status pf_##kind##_matrix(pf_query* query, const Router::Point* starts, size_t count,       \
                               const pf_targets* targets, double* costs) {                       \
    return with_targets<Router>(query, targets, [&](auto& trip, const auto& set) {               \
      return set.matrix(trip, {starts, count}, costs);                                           \
    });                                                                                          \
  }

PF_DEFINE_BATCH_CALLS(grid, GridRouter)
PF_DEFINE_BATCH_CALLS(graph, GraphRouter)
PF_DEFINE_BATCH_CALLS(mesh, MeshRouter)

void pf_targets_destroy(pf_targets* targets) { destroy_object(targets); }
