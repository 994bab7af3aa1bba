#pragma once

#include <variant>

#include "runtime/api/map.hpp"
#include "runtime/mesh/mesh_router.hpp"
#include "runtime/route/graph_router.hpp"
#include "runtime/route/grid_router.hpp"
#include "runtime/route/trip.hpp"

struct pf_query {
  pf_allocator allocator{};
  pf::rt::MethodSet methods;
  const pf::rt::Agent* agent = nullptr;
  std::variant<pf::rt::Trip<pf::rt::GridRouter>, pf::rt::Trip<pf::rt::GraphRouter>,
               pf::rt::Trip<pf::rt::MeshRouter>>
      trip;
};

namespace pf::rt {

/// Returns `call(trip)` if the query is for `Router`'s kind of map.
template <class Router, class Call>
pf_status with_trip(pf_query* query, Call call) {
  Trip<Router>* trip = query != nullptr ? std::get_if<Trip<Router>>(&query->trip) : nullptr;
  return trip != nullptr ? call(*trip) : PF_BAD_ARGUMENT;
}

}  // namespace pf::rt
