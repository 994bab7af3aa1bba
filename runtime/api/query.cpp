#include "runtime/api/query.hpp"

namespace pf::rt {
namespace {

/// Returns `call(agents)`, with the map's kind as its template argument.
template <class Call>
auto with_kind(const pf_map& map, Call call) {
  if (const auto agents = map.agents_of<GridAgent>(); !agents.empty())
    return call.template operator()<GridKind>(agents);
  if (const auto agents = map.agents_of<GraphAgent>(); !agents.empty())
    return call.template operator()<GraphKind>(agents);
  return call.template operator()<MeshKind>(map.agents_of<MeshAgent>());
}

pf_status prepare(pf_query& query, const pf_map& map, const pf_query_options& options) {
  constexpr double kMostWeight = 1000;
  if (!is_method(options.method) || options.other_methods >> PF_METHOD_COUNT != 0 ||
      (options.world != nullptr && options.world->map != &map) ||
      !(options.weight == 0 || (options.weight >= 1 && options.weight <= kMostWeight))) {
    return PF_BAD_ARGUMENT;
  }
  query.methods = MethodSet(options.other_methods | 1U << options.method);
  QueryOptions chosen{options.allocator, query.methods, options.node_capacity};
  if (options.jump_limit != 0) chosen.jump_limit = options.jump_limit;
  if (options.weight != 0) chosen.weight = options.weight;

  return with_kind(map, [&]<MapKind Kind>(auto agents) {
    if (options.agent >= agents.size()) return PF_BAD_ARGUMENT;
    SolverChoice<Kind>& search = query.request.emplace<PathRequest<Kind>>().search;
    search.map.bind(agents[options.agent]);
    if constexpr (GroundKind<Kind>) {
      if (options.world != nullptr) {
        search.map.bind_world(*std::get_if<typename Kind::World>(&options.world->edits),
                              options.agent);
      }
    }
    // A method that the world's edits rule out for now may be usable once they are undone.
    const Features features = agents[options.agent].features() | search.map.features();
    if (query.methods.any(
            [&](const MethodTraits& named) { return !supports<Kind>(named.method, features); }))
      return PF_UNSUPPORTED_METHOD;
    search.use(options.method);
    return search.allocate(chosen) ? PF_OK : PF_OUT_OF_MEMORY;
  });
}

}  // namespace
}  // namespace pf::rt

using namespace pf::rt;

int pf_map_supports(const pf_map* map, uint32_t agent, pf_method method) {
  return with_kind(*map, [&]<MapKind Kind>(auto agents) {
    return agent < agents.size() && supports<Kind>(method, agents[agent].features()) ? 1 : 0;
  });
}

pf_status pf_query_create(const pf_map* map, const pf_query_options* options, pf_query** query) {
  const pf_query_options chosen = or_defaults(options);
  return create_object(chosen.allocator, query, [&](pf_query& made) {
    return map != nullptr ? prepare(made, *map, chosen) : PF_BAD_ARGUMENT;
  });
}

void pf_query_destroy(pf_query* query) { destroy_object(query); }

pf_status pf_query_use(pf_query* query, pf_method method) {
  if (!query->methods.has(method)) return PF_UNSUPPORTED_METHOD;
  std::visit([&](auto& request) { request.search.use(method); }, query->request);
  return PF_OK;
}

pf_status pf_query_advance(pf_query* query, uint64_t work_budget) {
  return std::visit([&](auto& request) { return request.advance(work_budget); }, query->request);
}

void pf_query_get_report(const pf_query* query, pf_query_report* report) {
  *report = std::visit([](const auto& request) { return request.report(); }, query->request);
}
