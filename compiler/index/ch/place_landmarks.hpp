#pragma once

#include "compiler/lower/graph.hpp"
#include "runtime/core/ch/landmarks.hpp"

namespace pf::compiler {

struct LandmarkTable {
  std::vector<rt::Landmarks::Row> by_rank;
  uint8_t shift = 0;
};

/// Gives each connected part of a symmetric graph its own landmarks, each as far as it can be from
/// those before it. `upward` lists each rank's arcs, with ranks for their heads.
LandmarkTable place_landmarks(const Lists<Arc>& upward);

}  // namespace pf::compiler
