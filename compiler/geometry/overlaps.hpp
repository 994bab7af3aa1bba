// Faces that lie over one another, as seen from above.
#pragma once

#include "compiler/geometry/mesh_tables.hpp"

namespace pf::compiler {

struct Overlap {
  uint32_t faces[2];  ///< In the mesh's tables; the one that comes first in the map is first.
  /// The least and the most that their heights differ by, over the area that they share.
  double least_apart, most_apart;
};

/// Every pair of faces that share an area wider than rounding explains, each once.
std::vector<Overlap> find_overlaps(const MeshTables& tables);
/// The same pairs, each with its lower-numbered face first.
std::vector<std::pair<uint32_t, uint32_t>> overlapping_faces(const rt::MeshView& mesh);

/// Takes from each overlap's second face what the first covers. The faces are loose afterwards.
void trim_overlaps(MeshMap& map, const MeshTables& tables, std::span<const Overlap> overlaps);

}  // namespace pf::compiler
