#pragma once

#include "runtime/hierarchy/hierarchy.hpp"
#include "runtime/labels/labels.hpp"
#include "runtime/mesh/regions.hpp"

namespace pf::rt {

/// One agent's mesh and its indexes.
struct BakedMesh {
  MeshView merged;    ///< What searches and indexes use.
  MeshView unmerged;  ///< The same ground in the faces that a world closes.
  bool y_is_up = false;
  bool directed = false;  ///< Some link goes one way only.

  bool has_hierarchy = false;
  Hierarchy hierarchy;
  bool has_labels = false;
  Labels labels;
  MeshRegions regions;
};

}  // namespace pf::rt
