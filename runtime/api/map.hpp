#pragma once

#include "runtime/artifact/agent.hpp"
#include "runtime/artifact/mapped_file.hpp"
#include "runtime/grid/grid_storage.hpp"

struct pf_map {
  pf_allocator allocator{};
  pf_map_kind kind = PF_GRID;
  pf::rt::Buffer<pf::rt::Agent> agents;

  // Behind the agents of an artifact.
  pf::rt::MappedFile file;
  std::optional<pf::rt::Container> container;

  // Behind a grid that was made in play.
  pf::rt::GridStorage grid;
  pf::rt::IslandStorage islands;
};

namespace pf::rt {

template <class Options>
Options or_defaults(const Options* options) {
  return options != nullptr ? *options : Options{};
}

}  // namespace pf::rt
