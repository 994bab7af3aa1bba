// What lies behind the opaque handles of pf.h. Each holds the one form that suits its kind of map.
#pragma once

#include <variant>

#include "runtime/base/objects.hpp"
#include "runtime/format/mapped_file.hpp"
#include "runtime/graph/read_graph.hpp"
#include "runtime/grid/made_agent.hpp"
#include "runtime/grid/read_grid.hpp"
#include "runtime/grid/world/grid_world.hpp"
#include "runtime/mesh/read_mesh.hpp"
#include "runtime/mesh/world/mesh_world.hpp"

struct pf_map {
  pf_allocator allocator{};
  std::variant<pf::rt::Objects<pf::rt::GridAgent>, pf::rt::Objects<pf::rt::GraphAgent>,
               pf::rt::Objects<pf::rt::MeshAgent>>
      agents;

  // Behind the agents of an artifact.
  pf::rt::MappedFile file;
  std::optional<pf::rt::Container> container;

  // Behind a grid that was made in play.
  pf::rt::Objects<pf::rt::MadeAgent> made_agents;

  /// Empty if the map is of another kind.
  template <class Agent>
  std::span<const Agent> agents_of() const {
    const auto* found = std::get_if<pf::rt::Objects<Agent>>(&agents);
    return found != nullptr ? std::span<const Agent>(*found) : std::span<const Agent>();
  }
};

struct pf_world {
  pf_allocator allocator{};
  const pf_map* map = nullptr;
  uint32_t link_capacity = 0;        ///< As the game gave it.
  const pf_world* source = nullptr;  ///< Of a snapshot.
  std::variant<pf::rt::GridWorld, pf::rt::MeshWorld> edits;
};

namespace pf::rt {

template <class Options>
Options or_defaults(const Options* options) {
  return options != nullptr ? *options : Options{};
}

}  // namespace pf::rt
