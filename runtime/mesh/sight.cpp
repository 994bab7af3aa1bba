#include "runtime/mesh/sight.hpp"

#include <algorithm>

#include "runtime/mesh/line_walk.hpp"

namespace pf::rt {
namespace {

// Calls `arrives(line, face)` for each way in which the line gets to the point, until one accepts.
template <class Arrives>
bool any_line_from_face(const MeshView& mesh, MeshSpot from, MeshPoint to, Arrives arrives) {
  for (const bool keep_left : {true, false}) {
    const LineEnd end = walk_line(mesh, from, to, keep_left);
    if (end.arrived() && arrives(SightLine{from, keep_left}, end.face)) return true;
    if (!end.forked) break;
  }
  return false;
}

template <class Arrives>
void try_lines(const MeshView& mesh, MeshSpot from, MeshPoint to, Arrives arrives) {
  bool is_done = any_line_from_face(mesh, from, to, arrives);
  // Where the ground winds a whole turn or more round a vertex, one direction has several faces.
  const auto is_pole = [&](const MeshEdge& edge) {
    return edge.from == from.at && edge.vertex < mesh.corners.size() &&
           mesh.corners[edge.vertex].wall_out == MeshPoint{};
  };
  if (is_done || std::ranges::none_of(mesh.edges_of(from.face), is_pole)) return;
  for_each_face_at(mesh, from, [&](uint32_t face) {
    is_done = is_done || any_line_from_face(mesh, {from.at, face}, to, arrives);
  });
}

}  // namespace

std::optional<SightLine> sight_line(const MeshView& mesh, MeshSpot from, MeshSpot to) {
  std::optional<SightLine> found;
  try_lines(mesh, from, to.at, [&](SightLine line, uint32_t face) {
    if (touches_face(mesh, to, face)) found = line;
    return found.has_value();
  });
  return found;
}

MeshSpots spots_in_sight(const MeshView& mesh, const MeshSpots& from, MeshPoint to) {
  MeshSpots spots;
  for (const MeshSpot& start : from) {
    try_lines(mesh, start, to, [&](SightLine /*line*/, uint32_t face) {
      const auto is_same = [&](MeshSpot known) { return touches_face(mesh, known, face); };
      if (std::ranges::none_of(spots, is_same)) spots.add({to, face});
      return false;
    });
  }
  return spots;
}

}  // namespace pf::rt
