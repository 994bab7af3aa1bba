#pragma once

#include "runtime/mesh/regions.hpp"

namespace pf::rt {

/// One agent's mesh.
struct BakedMesh {
  MeshView merged;    ///< What searches and indexes use.
  MeshView unmerged;  ///< The same ground in the faces that a world closes.
  bool y_is_up = false;
  bool directed = false;  ///< Some link goes one way only.
  MeshRegions regions;    ///< Set if the agent has labels.
};

}  // namespace pf::rt
