#pragma once

#include "runtime/mesh/areas/areas.hpp"
#include "runtime/mesh/regions.hpp"

namespace pf::rt {

/// One agent's mesh. It is read in place and stays there, since its views point to each other.
struct BakedMesh {
  MeshView merged;    ///< What searches and indexes use.
  MeshView unmerged;  ///< The same ground in the faces that a world closes.
  MeshView unshrunk;  ///< Set if the other two point to it.
  double radius_steps = 0;
  /// The source numbers its faces from the first up to, but not including, the end.
  uint32_t first_source = 0;
  uint32_t source_end = 0;
  bool y_is_up = false;
  bool directed = false;  ///< Some link goes one way only.
  AreaCosts areas;
  AreaNames area_names;
  MeshRegions regions;  ///< Set if the agent has labels.
};

}  // namespace pf::rt
