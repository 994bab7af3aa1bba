#pragma once

#include <doctest/doctest.h>

#include "pf/compiler/compile.hpp"
#include "tests/support/grid_oracle.hpp"
#include "tools/analysis/state_space.hpp"

namespace pf::test {

/// A map that is compiled and open. By default it has no index.
struct Opened {
  std::vector<uint8_t> bytes;
  Map map;
  compiler::AgentMap view{map};
  std::unique_ptr<compiler::StateSpace> space;

  explicit Opened(compiler::AnyMap source, compiler::BuildOptions options = {}) {
    options.indexes = options.indexes.value_or(std::set<compiler::Index>());
    options.compress = false;
    bytes = compile(std::move(source), options).bytes;
    REQUIRE(map.open(bytes.data(), bytes.size()) == PF_OK);
    space = states_of(view);
  }
};

/// Nodes one unit apart in a row, each joined both ways to the next.
inline compiler::GraphMap line_graph(uint32_t count) {
  compiler::GraphMap graph{count};
  for (uint32_t node = 0; node < count; ++node) {
    graph.points.push_back({static_cast<int32_t>(node), 0});
    if (node > 0) graph.arcs.insert(graph.arcs.end(), {{node - 1, node, 1}, {node, node - 1, 1}});
  }
  return graph;
}

/// An L of three squares, each a unit wide.
inline compiler::MeshMap bent_mesh() {
  constexpr int32_t kUnit = 1 << 20;
  compiler::MeshMap mesh{.steps_per_unit = kUnit};
  for (int32_t vertex = 0; vertex < 8; ++vertex)
    mesh.vertices.push_back({vertex % 3 * kUnit, vertex / 3 * kUnit, 0});
  mesh.faces = {
      {{{0}, {1, 1}, {4, 2}, {3}}, 0}, {{{1}, {2}, {5}, {4, 0}}, 1}, {{{3, 0}, {4}, {7}, {6}}, 2}};
  return mesh;
}

}  // namespace pf::test
