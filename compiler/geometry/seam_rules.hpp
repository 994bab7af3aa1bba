#pragma once

#include <set>

#include "compiler/geometry/outline.hpp"

namespace pf::compiler {

/// Heights come from floats and short decimals, so a step of exactly the climb may read as more.
inline constexpr double kClimbSlack = 1.0001;

/// How far apart two faces may be and still be joined. Heights are in the source's units.
struct SeamRules {
  double weld_steps = 0;  ///< Points this near each other are one point.
  double climb = 0;       ///< The highest step that is joined wherever it is.
  /// A baker's tiles each approximate the ground, so their borders part and meet again. Such a seam
  /// is joined whole if it comes within `climb` somewhere, and never parts by more than this.
  double tile_climb = 0;
  /// The source numbers of faces that were trimmed to fit others. Their seams count as tiles' do.
  std::set<uint32_t> trimmed;
  bool is_baked = false;  ///< The faces come straight from Recast, so none is level geometry.

  double highest_step() const { return std::max(climb, tile_climb); }
};

/// Counts the places where something happened, and remembers the largest.
struct Tally {
  size_t count = 0;
  double largest = 0;
  MeshMap::Point at{};

  void add(double size, const MeshMap::Point& place) {
    if (count++ != 0 && size <= largest) return;
    largest = size;
    at = place;
  }
};

/// What assembling a mesh joined that did not meet exactly, in the source's units.
struct JoinedSeams {
  Tally gaps, steps;
};

}  // namespace pf::compiler
