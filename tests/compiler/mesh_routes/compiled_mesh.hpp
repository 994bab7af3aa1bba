#pragma once

#include <doctest/doctest.h>

#include <cmath>

#include "compiler/driver/agent_build.hpp"
#include "runtime/api/world.hpp"
#include "runtime/mesh/mesh_router.hpp"
#include "runtime/mesh/read_mesh.hpp"
#include "runtime/route/trip.hpp"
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

/// A mesh with every index, and a router for every method.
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

  bool open(rt::RouterOptions options = {.methods = rt::MethodSet(UINT32_MAX),
                                         .automatic = PF_LABELS}) {
    agent.mesh = {};
    const rt::MeshSections sections{
        .mesh = {bytes[0]}, .hierarchy = {bytes[3]}, .connector = {bytes[2]}, .labels = {bytes[1]}};
    options.world = &world;
    world.mesh = {};
    return rt::read_mesh(sections, agent, agent.mesh) &&
           world.mesh.create({}, {&agent.mesh.unmerged, 1}) && router.allocate(options, agent);
  }

  /// Sets `points` and `cost`.
  pf_status find(pf_position start, pf_position goal, pf_method method = PF_AUTO,
                 uint32_t flags = 0) {
    trip.method = method;
    points.resize(256);
    pf_path path{};
    const pf_status status = trip.find_path(start, goal, flags, points, path);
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
    return router.sight(start, goal) == PF_OK;
  }

  bool path_is_walkable() const { return router.walkable(points) == PF_OK; }

  /// Faces by their number in the source, links by their id.
  void edit(const std::vector<uint32_t>& faces, const std::vector<uint32_t>& links = {}) {
    world.mesh.restore_all();
    for (const uint32_t face : faces) world.mesh.set(PF_EDIT_FACE, face, false);
    for (const uint32_t link : links) world.mesh.set(PF_EDIT_LINK, link, false);
    world.mesh.commit();
  }

  std::vector<std::vector<uint8_t>> bytes;
  pf_world world;
  rt::Agent agent;
  rt::Trip<rt::MeshRouter> trip;
  rt::MeshRouter& router = trip.router;
  std::vector<pf_position> points;
  double cost = 0;
  bool reports_stale = false;  ///< Otherwise PF_AUTO answers where the named index cannot.
};

}  // namespace pf::test
