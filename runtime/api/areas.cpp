// The areas of a mesh, and what they cost a query.
#include "runtime/api/query.hpp"
#include "runtime/mesh/areas/crossings.hpp"

namespace pf::rt {
namespace {

const BakedMesh* mesh_of(const pf_map* map, uint32_t agent) {
  const std::span<const MeshAgent> agents = map->agents_of<MeshAgent>();
  return agent < agents.size() ? &agents[agent].mesh : nullptr;
}

}  // namespace
}  // namespace pf::rt

using namespace pf::rt;

uint32_t pf_map_area_count(const pf_map* map, uint32_t agent) {
  const BakedMesh* mesh = mesh_of(map, agent);
  return mesh != nullptr ? static_cast<uint32_t>(mesh->areas.costs.size()) : 0;
}

pf_status pf_map_get_area(const pf_map* map, uint32_t agent, uint32_t index, pf_area* area) {
  if (index >= pf_map_area_count(map, agent)) return PF_BAD_ARGUMENT;
  const BakedMesh& mesh = *mesh_of(map, agent);
  *area = {mesh.area_names.material(index), mesh.area_names.object(index), mesh.areas.costs[index]};
  return PF_OK;
}

pf_status pf_query_set_area_cost(pf_query* query, const char* selector, double cost) {
  return with_request<MeshKind>(query, [&](auto& request) {
    MeshKind& map = request.map();
    const AreaNames& names = map.agent().mesh.area_names;
    const std::span<const double> costs = map.area_costs().costs;
    bool picks_any = false;
    for (uint32_t area = 0; area < costs.size(); ++area) picks_any |= names.picks(selector, area);
    if (!picks_any || !AreaFilter::accepts(cost)) return PF_BAD_ARGUMENT;
    request.abandon();
    return map.set_area_costs(
        [&](uint32_t area) { return names.picks(selector, area) ? cost : costs[area]; });
  });
}

pf_status pf_query_set_area_costs(pf_query* query, const double* costs, size_t count) {
  return with_request<MeshKind>(query, [&](auto& request) {
    const std::span<const double> baked = request.map().agent().mesh.areas.costs;
    const std::span<const double> given = count != 0 ? std::span(costs, count) : baked;
    if (given.size() != baked.size() || !std::ranges::all_of(given, AreaFilter::accepts))
      return PF_BAD_ARGUMENT;
    request.abandon();
    return request.map().set_area_costs([&](uint32_t area) { return given[area]; });
  });
}

pf_status pf_mesh_crossings(pf_query* query, const pf_position* points, size_t point_count,
                            pf_area_crossing* crossings, size_t capacity, size_t* count) {
  return with_request<MeshKind>(query, [&](auto& request) {
    const MeshKind& map = request.map();
    *count = 0;
    if (!map.has_areas()) return PF_OK;
    const std::optional<size_t> found = list_crossings(
        map.ground(), map.area_costs(), {points, point_count}, {crossings, capacity});
    if (!found) return PF_NO_PATH;
    *count = *found;
    return *count <= capacity ? PF_OK : PF_SHORT_BUFFER;
  });
}
