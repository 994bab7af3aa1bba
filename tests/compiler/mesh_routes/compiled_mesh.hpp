#pragma once

#include <doctest/doctest.h>

#include <cmath>

#include "compiler/lower/mesh/mesh_agent.hpp"
#include "runtime/mesh/mesh_router.hpp"
#include "runtime/mesh/read_mesh.hpp"
#include "runtime/route/trip.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {

using compiler::MeshMap;
using compiler::Random;

inline constexpr pf_method kMeshMethods[] = {PF_LABELS, PF_CH, PF_CH_ASTAR, PF_POLYANYA};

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
  using Place = rt::MeshRouter::Place;

  explicit CompiledMesh(const MeshMap& map, double radius = 0) {
    using enum compiler::Index;
    for (const compiler::Section& section :
         sections_of(map, {.indexes = std::set{kLabels, kHierarchy}, .radius = radius})) {
      bytes.emplace_back(section.bytes.data(), section.bytes.data() + section.bytes.size());
    }
    REQUIRE(open());
  }

  bool open(const rt::RouterOptions& options = {.methods = rt::MethodSet(UINT32_MAX)}) {
    baked = {};
    const rt::MeshSections sections{
        .mesh = {bytes[0]}, .hierarchy = {bytes[3]}, .connector = {bytes[2]}, .labels = {bytes[1]}};
    return rt::read_mesh(sections, agent, baked) && router.allocate(options, agent, baked);
  }

  /// Sets `points` and `cost`.
  pf_status find(pf_position start, pf_position goal, pf_method method = PF_LABELS) {
    trip.method = method;
    points.resize(256);
    pf_path path{};
    const pf_status status = trip.find_path(start, goal, 0, points, path);
    points.resize(path.count);
    cost = path.cost;
    return status;
  }

  /// The same, to the closest place that can be reached.
  pf_status approach(pf_position start, pf_position goal) {
    Place from{};
    Place to{};
    if (router.locate(start, PF_START_BLOCKED, from) != PF_OK) return PF_START_BLOCKED;
    return router.find_closest(PF_LABELS, from, goal, to) ? find(start, to.position) : PF_NO_PATH;
  }

  bool sees(pf_position start, pf_position goal) const {
    Place from{};
    Place to{};
    return router.locate(start, PF_START_BLOCKED, from) == PF_OK &&
           router.locate(goal, PF_GOAL_BLOCKED, to) == PF_OK && router.sees(from, to);
  }

  bool path_is_walkable() const { return rt::is_walkable(router.ground(), points, router.links()); }

  /// Faces by their number in the source, links by their id.
  void edit(const std::vector<uint32_t>& faces, const std::vector<uint32_t>& links = {}) {
    const auto fill = [](std::vector<uint64_t>& set, const std::vector<uint32_t>& members) {
      set.clear();
      for (const uint32_t member : members) {
        set.resize(std::max<size_t>(set.size(), member / 64 + 1));
        set[member / 64] |= uint64_t{1} << member % 64;
      }
    };
    fill(closed, faces);
    fill(disabled, links);
    router.set_overlay({closed, disabled});
  }

  std::vector<std::vector<uint8_t>> bytes;
  rt::BakedMesh baked;
  rt::Agent agent;
  rt::Trip<rt::MeshRouter> trip;
  rt::MeshRouter& router = trip.router;
  std::vector<pf_position> points;
  double cost = 0;
  std::vector<uint64_t> closed, disabled;
};

inline double span_of(pf_position a, pf_position b) { return std::hypot(a.x - b.x, a.y - b.y); }

}  // namespace pf::test
