#include "runtime/mesh/hpa/samples.hpp"

namespace pf::rt {

double sample_spacing(const MeshView& mesh) {
  double sum = 0;
  double count = 0;
  for (const MeshEdge& edge : mesh.edges) {
    if (edge.twin == kNoEdge) continue;
    sum += length(mesh.end_of(edge) - edge.from);
    ++count;
  }
  // A mesh of a few large faces may yet be carved into many small ones.
  const double most = (length(mesh.extent) + 1) / 48;
  return count > 0 ? std::min(sum / count / 2, most) : most;
}

}  // namespace pf::rt
