#include "runtime/query/targets.hpp"

#include "runtime/api/query.hpp"

using namespace pf::rt;

struct pf_targets {
  pf_allocator allocator{};
  const Agent* agent = nullptr;
  std::variant<Targets<GridKind>, Targets<GraphKind>, Targets<MeshKind>> set;
};

namespace {

template <MapKind Kind>
pf_status create_targets(pf_query* query, std::span<const typename Kind::Point> points,
                         pf_targets** targets) {
  return with_request<Kind>(query, [&](PathRequest<Kind>& request) {
    return create_object(query->allocator, targets, [&](pf_targets& made) {
      made.agent = &request.map().agent();
      return made.set.emplace<Targets<Kind>>().create(request, points);
    });
  });
}

template <MapKind Kind, class Call>
pf_status with_targets(pf_query* query, const pf_targets* targets, Call call) {
  return with_request<Kind>(query, [&](PathRequest<Kind>& request) {
    if (targets == nullptr || targets->agent != &request.map().agent()) return PF_BAD_ARGUMENT;
    return call(request, *std::get_if<Targets<Kind>>(&targets->set));
  });
}

}  // namespace

#define PF_DEFINE_TARGET_CALLS(kind, Kind)                                                     \
  pf_status pf_##kind##_targets(pf_query* query, const Kind::Point* points, size_t count,      \
                                pf_targets** targets) {                                        \
    return create_targets<Kind>(query, {points, count}, targets);                              \
  }                                                                                            \
  pf_status pf_##kind##_nearest(pf_query* query, Kind::Point start, const pf_targets* targets, \
                                size_t* index, double* cost) {                                 \
    return with_targets<Kind>(query, targets, [&](auto& request, const auto& set) {            \
      return set.nearest(request, start, *index, *cost);                                       \
    });                                                                                        \
  }                                                                                            \
  pf_status pf_##kind##_matrix(pf_query* query, const Kind::Point* starts, size_t count,       \
                               const pf_targets* targets, double* costs) {                     \
    return with_targets<Kind>(query, targets, [&](auto& request, const auto& set) {            \
      return set.matrix(request, {starts, count}, costs);                                      \
    });                                                                                        \
  }

PF_DEFINE_TARGET_CALLS(grid, GridKind)
PF_DEFINE_TARGET_CALLS(graph, GraphKind)
PF_DEFINE_TARGET_CALLS(mesh, MeshKind)

void pf_targets_destroy(pf_targets* targets) { destroy_object(targets); }
