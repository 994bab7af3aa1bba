#pragma once

#include "compiler/index/labels/region_labels.hpp"
#include "runtime/mesh/regions.hpp"

namespace pf::compiler {

/// For each entry of a corner's label, in each face that the corner sees.
inline constexpr Work kWorkPerOfferedWay = 40;

struct MeshLabels {
  RegionLabels labels;
  std::vector<rt::MeshSplit> splits;
  std::vector<rt::MeshPoint> ray_points;

  rt::MeshRegions view() const {
    return {static_cast<uint32_t>(labels.regions[kForward].size()), splits, ray_points};
  }
};

/// Merges the labels of the corners in sight of each face, and splits large faces. It returns
/// nothing once the labels look set to pass `most_bytes`, if `meter` refuses the work, or if their
/// cones have more distinct rays than a visibility mask can number.
std::optional<MeshLabels> label_mesh(const rt::MeshView& mesh, const HubLabels& corners,
                                     uint64_t most_bytes, WorkMeter& meter,
                                     const Progress::Report& report);

}  // namespace pf::compiler
