#pragma once

#include "runtime/api/handles.hpp"
#include "runtime/graph/graph_kind.hpp"
#include "runtime/grid/grid_kind.hpp"
#include "runtime/mesh/mesh_kind.hpp"
#include "runtime/query/path_request.hpp"

struct pf_query {
  pf_allocator allocator{};
  pf::rt::MethodSet methods;
  std::variant<pf::rt::PathRequest<pf::rt::GridKind>, pf::rt::PathRequest<pf::rt::GraphKind>,
               pf::rt::PathRequest<pf::rt::MeshKind>>
      request;
};

namespace pf::rt {

static_assert(GroundKind<GridKind> && MapKind<GraphKind> && GroundKind<MeshKind>);
static_assert(ListsAreas<GridKind> && HasGoalAreas<MeshKind>);

/// Returns `call(request)` if the query is for this kind of map.
template <MapKind Kind, class Call>
pf_status with_request(pf_query* query, Call call) {
  auto* request = query != nullptr ? std::get_if<PathRequest<Kind>>(&query->request) : nullptr;
  return request != nullptr ? call(*request) : PF_BAD_ARGUMENT;
}

}  // namespace pf::rt
