#pragma once

#include <doctest/doctest.h>

#include <cmath>

#include "compiler/driver/agent_build.hpp"
#include "runtime/mesh/mesh_kind.hpp"
#include "runtime/query/path_request.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {

using compiler::MeshMap;
using compiler::Random;

inline constexpr pf_method kMeshMethods[] = {PF_AUTO, PF_LABELS, PF_CH, PF_CH_ASTAR, PF_POLYANYA};

inline std::vector<compiler::Section> sections_of(const MeshMap& map,
                                                  const compiler::BuildOptions& options) {
  const compiler::AgentOptions agent{.size = options.radius};
  compiler::AgentBuild build(options, agent, options.budget_bytes);
  compiler::build_agent(map, build);
  std::vector<std::string> notes;
  return std::move(build).finish(notes).sections;
}

/// A mesh with every index, and a request that can use every method.
struct CompiledMesh {
  explicit CompiledMesh(const MeshMap& map, double radius = 0) {
    using enum compiler::Index;
    for (const compiler::Section& section :
         sections_of(map, {.indexes = std::set{kLabels, kHierarchy}, .radius = radius})) {
      bytes.emplace_back(section.bytes.data(), section.bytes.data() + section.bytes.size());
    }
    agent.size = radius;
    REQUIRE(open());
  }

  bool open(const rt::QueryOptions& options = {
                .methods = {PF_AUTO, PF_LABELS, PF_CH, PF_CH_ASTAR, PF_POLYANYA}}) {
    using enum rt::SectionKind;
    rt::AgentSections sections;
    for (size_t index = 0; const rt::SectionKind kind : {Mesh, Labels, Connector, Ch})
      sections[kind] = {bytes[index++]};
    const double radius = agent.size;
    std::destroy_at(&agent);
    std::construct_at(&agent);
    agent.size = radius;
    request = {};
    std::destroy_at(&world);
    std::construct_at(&world);
    if (!rt::read_agent(sections, agent) ||
        world.create({}, std::array{std::cref(agent.mesh)}) != PF_OK)
      return false;
    request.map().bind(agent);
    request.map().bind_world(world, 0);
    return request.search.allocate(options);
  }

  /// Sets `points` and `cost`.
  pf_status find(pf_position start, pf_position goal, pf_method method = PF_AUTO,
                 uint32_t flags = 0) {
    request.search.use(method);
    points.resize(256);
    pf_path path{};
    const pf_status status = request.find_path(start, goal, flags, points, path);
    if (status == PF_STALE_INDEX && !reports_stale) return find(start, goal, PF_AUTO, flags);
    points.resize(path.count);
    cost = path.cost;
    return status;
  }

  /// The same, to the closest place that can be reached.
  pf_status approach(pf_position start, pf_position goal) {
    const pf_status status = find(start, goal, PF_AUTO, PF_CLOSEST);
    return status == PF_PARTIAL ? PF_OK : status;
  }

  bool sees(pf_position start, pf_position goal) const {
    return request.sight(start, goal) == PF_OK;
  }

  bool path_is_walkable() const { return request.map().is_walkable(points); }

  /// Faces by their number in the source, links by their id.
  void edit(const std::vector<uint32_t>& faces, const std::vector<uint32_t>& links = {}) {
    world.restore_all();
    for (const uint32_t face : faces) world.set_face(face, false);
    for (const uint32_t link : links) world.switch_link(link, false);
    world.commit();
  }

  std::vector<std::vector<uint8_t>> bytes;
  rt::MeshWorld world;
  rt::MeshAgent agent;
  rt::PathRequest<rt::MeshKind> request;
  std::vector<pf_position> points;
  double cost = 0;
  bool reports_stale = false;  ///< Otherwise PF_AUTO answers where the named index cannot.
};

}  // namespace pf::test
