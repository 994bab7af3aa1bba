#pragma once

#include "runtime/api/map.hpp"
#include "runtime/world/mesh_world.hpp"
#include "runtime/world/world.hpp"

struct pf_world {
  pf_allocator allocator{};
  const pf_map* map = nullptr;
  pf::rt::World grid;  ///< Only the one for the map's kind is used.
  pf::rt::MeshWorld mesh;
};
