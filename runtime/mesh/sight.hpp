#pragma once

#include <optional>

#include "runtime/mesh/locate.hpp"

namespace pf::rt {

/// How `walk_line` must set off to end on the right floor.
struct SightLine {
  MeshSpot from;
  bool keep_left;
};

/// Nothing unless the straight line between the two can be walked, ending on the right floor. It
/// may graze walls, but not squeeze between two that touch.
std::optional<SightLine> sight_line(const MeshView& mesh, MeshSpot from, MeshSpot to);

/// Where straight lines from some spots get to a point. That is one spot or none, but for walls of
/// no thickness and floors that wind over each other.
MeshSpots spots_in_sight(const MeshView& mesh, const MeshSpots& from, MeshPoint to);

inline bool in_sight(const MeshView& mesh, MeshSpot from, MeshSpot to) {
  return sight_line(mesh, from, to).has_value();
}

}  // namespace pf::rt
