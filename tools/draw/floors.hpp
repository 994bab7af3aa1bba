#pragma once

#include <vector>

#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// A mesh's faces in groups, from the lowest, such that no face hides another of its group.
struct Floors {
  Floors() = default;
  /// The last floor also takes the faces that would need more than `most`.
  Floors(const rt::MeshView& mesh, uint32_t most);

  uint32_t count = 1;
  std::vector<uint32_t> floor_of;  ///< By face. Empty if there is one floor.
};

}  // namespace pf::compiler
