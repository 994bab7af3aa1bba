#include "compiler/geometry/overlaps.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "compiler/geometry/assemble.hpp"
#include "compiler/geometry/clip.hpp"
#include "compiler/geometry/convex.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {
namespace {

// Whether one of the face's edges has all of the other face beyond it, rounding aside.
bool shuts_out(const rt::MeshView& mesh, uint32_t face, uint32_t other) {
  return std::ranges::any_of(mesh.edges_of(face), [&](const rt::MeshEdge& edge) {
    if (edge.beyond == other) return true;
    const double slack = rt::kSnapSteps * length(mesh.end_of(edge) - edge.from);
    return std::ranges::all_of(mesh.edges_of(other), [&](const rt::MeshEdge& its) {
      return static_cast<double>(side_of(edge.from, mesh.end_of(edge), its.from)) <= slack;
    });
  });
}

Overlap measure_overlap(const rt::MeshView& mesh, uint32_t first, uint32_t second) {
  Convex shared;
  for (const rt::MeshEdge& edge : mesh.edges_of(first)) shared.push_back(real(edge.from));
  for (const rt::MeshEdge& edge : mesh.edges_of(second)) {
    HalfPlane(real(edge.from), real(mesh.end_of(edge) - edge.from)).clip(Convex(shared), shared);
  }
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const RealPoint corner : shared) {
    const double rise =
        height_at(mesh, {rounded(corner), second}) - height_at(mesh, {rounded(corner), first});
    low = std::min(low, rise);
    high = std::max(high, rise);
  }
  return {{first, second}, std::max({low, -high, 0.0}), std::max(-low, high)};
}

}  // namespace

std::vector<std::pair<uint32_t, uint32_t>> overlapping_faces(const rt::MeshView& mesh) {
  std::vector<std::pair<uint32_t, uint32_t>> pairs;
  for (uint32_t cell = 0; cell + 1 < mesh.grid.first.size(); ++cell) {
    const auto faces = mesh.grid.at(cell % mesh.grid.columns, cell / mesh.grid.columns);
    for (size_t i = 0; i < faces.size(); ++i) {
      for (const uint32_t other : faces.first(i)) {
        if (shuts_out(mesh, faces[i], other) || shuts_out(mesh, other, faces[i])) continue;
        pairs.emplace_back(std::minmax(other, faces[i]));
      }
    }
  }
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  return pairs;
}

std::vector<Overlap> find_overlaps(const MeshTables& tables) {
  const rt::MeshView& mesh = tables.view();
  std::vector<std::pair<uint32_t, uint32_t>> pairs = overlapping_faces(mesh);
  for (auto& [first, second] : pairs) {
    if (tables.place_in_map(second) < tables.place_in_map(first)) std::swap(first, second);
  }
  std::ranges::sort(pairs);
  std::vector<Overlap> overlaps;
  overlaps.reserve(pairs.size());
  for (const auto& [first, second] : pairs)
    overlaps.push_back(measure_overlap(mesh, first, second));
  return overlaps;
}

void trim_overlaps(MeshMap& map, const MeshTables& tables, std::span<const Overlap> overlaps) {
  std::map<uint32_t, std::vector<Outline>> covers;
  for (const Overlap& overlap : overlaps) {
    covers[overlap.faces[1]].push_back(
        outline_of(map, map.faces[tables.place_in_map(overlap.faces[0])]));
  }
  for (const auto& [face, outlines] : covers) {
    map.faces[tables.place_in_map(face)].sides.clear();
    add_loose_parts(map, tables.view(), face, remains_of(tables.view(), face, outlines));
  }
  std::erase_if(map.faces, [](const MeshMap::Face& face) { return face.sides.empty(); });
  std::ranges::stable_sort(map.faces, {}, &MeshMap::Face::source);
  for (MeshMap::Face& face : map.faces) {
    for (MeshMap::Side& side : face.sides) side.neighbour = kAnyNeighbour;
  }
}

}  // namespace pf::compiler
