#include "runtime/api/query.hpp"
#include "runtime/api/world.hpp"

namespace pf::rt {
namespace {

pf_status prepare(pf_query& query, const pf_map& map, const pf_query_options& options) {
  constexpr double kMostWeight = 1000;
  if (options.agent >= map.agents.size() ||
      static_cast<uint32_t>(options.method) >= PF_METHOD_COUNT ||
      options.other_methods >> PF_METHOD_COUNT != 0 ||
      (options.world != nullptr && options.world->map != &map) ||
      !(options.weight == 0 || (options.weight >= 1 && options.weight <= kMostWeight))) {
    return PF_BAD_ARGUMENT;
  }
  const Agent& agent = map.agents[options.agent];
  query.methods = MethodSet(options.other_methods | 1U << options.method);
  query.agent = &agent;
  for (int method = 0; method < PF_METHOD_COUNT; ++method) {
    const auto one = static_cast<pf_method>(method);
    const bool in_world = one == PF_HPA && options.world != nullptr && agent.hpa.present();
    if (query.methods.has(one) && !supports(map.kind, agent, one) && !in_world)
      return PF_UNSUPPORTED_METHOD;
  }

  RouterOptions chosen{options.allocator, query.methods, fastest_exact(map.kind, agent),
                       options.world,     options.agent, options.node_capacity};
  if (query.methods.has(PF_AUTO)) chosen.methods.add(chosen.automatic);
  if (query.methods.has(PF_AUTO) && options.world != nullptr)
    chosen.methods.add(map.kind == PF_MESH ? PF_POLYANYA : PF_ASTAR);
  if (options.jump_limit != 0) chosen.jump_limit = options.jump_limit;
  if (options.weight != 0) chosen.weight = options.weight;
  if (map.kind == PF_GRAPH) query.trip.emplace<Trip<GraphRouter>>();
  if (map.kind == PF_MESH) query.trip.emplace<Trip<MeshRouter>>();
  if (!std::visit([&](auto& trip) { return trip.router.allocate(chosen, agent); }, query.trip))
    return PF_OUT_OF_MEMORY;
  return pf_query_use(&query, options.method);
}

}  // namespace
}  // namespace pf::rt

using namespace pf::rt;

pf_status pf_query_create(const pf_map* map, const pf_query_options* options, pf_query** query) {
  const pf_query_options chosen = or_defaults(options);
  return create_object(chosen.allocator, query, [&](pf_query& made) {
    return map != nullptr ? prepare(made, *map, chosen) : PF_BAD_ARGUMENT;
  });
}

void pf_query_destroy(pf_query* query) { destroy_object(query); }

pf_status pf_query_use(pf_query* query, pf_method method) {
  if (!query->methods.has(method)) return PF_UNSUPPORTED_METHOD;
  std::visit([&](auto& trip) { trip.method = method; }, query->trip);
  return PF_OK;
}

pf_status pf_query_advance(pf_query* query, uint64_t work_budget) {
  return std::visit([&](auto& trip) { return trip.advance(work_budget); }, query->trip);
}

void pf_query_get_report(const pf_query* query, pf_query_report* report) {
  *report = std::visit([](const auto& trip) { return trip.report(); }, query->trip);
}
