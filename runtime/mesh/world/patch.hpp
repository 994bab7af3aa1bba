#pragma once

#include <span>

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// What is left of one face, as convex pieces.
struct Patch {
  struct Side {
    MeshPoint from;
    uint32_t twin;       ///< In `sides`, or kNoEdge.
    uint32_t base_edge;  ///< The edge of the face that this is a part of, or kNoEdge.
  };

  std::span<const Side> sides;
  std::span<const uint32_t> ends;  ///< Where each piece's sides end.
};

}  // namespace pf::rt
