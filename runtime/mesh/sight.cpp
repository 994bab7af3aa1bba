#include "runtime/mesh/sight.hpp"

#include <algorithm>

#include "runtime/mesh/line_walk.hpp"

namespace pf::rt {
namespace {

std::optional<SightLine> line_from_face(const MeshView& mesh, MeshSpot from, MeshSpot to) {
  for (const bool keep_left : {true, false}) {
    const LineEnd end = walk_line(mesh, from, to.at, keep_left);
    if (end.arrived() && touches_face(mesh, to, end.face)) return SightLine{from, keep_left};
    if (!end.forked) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<SightLine> sight_line(const MeshView& mesh, MeshSpot from, MeshSpot to) {
  std::optional<SightLine> line = line_from_face(mesh, from, to);
  // Where the ground winds a whole turn or more round a vertex, one direction has several faces.
  const auto is_pole = [&](const MeshEdge& edge) {
    return edge.from == from.at && edge.vertex < mesh.corners.size() &&
           mesh.corners[edge.vertex].wall_out == MeshPoint{};
  };
  if (line || std::ranges::none_of(mesh.edges_of(from.face), is_pole)) return line;
  for_each_face_at(mesh, from, [&](uint32_t face) {
    if (!line) line = line_from_face(mesh, {from.at, face}, to);
  });
  return line;
}

}  // namespace pf::rt
