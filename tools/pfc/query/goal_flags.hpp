// The flags of `pfc query` that make its goal an area, or give it a cost layer.
#pragma once

#include <optional>

#include "tools/pfc/shared/artifact.hpp"

namespace pf::cli {

Options goal_flags();

struct GoalArea {
  Goal on_grid;
  MeshGoal on_mesh;
};

/// The goal that the flags ask for, which lacks only its targets. Nothing if it is a point.
std::optional<GoalArea> read_goal(const Arguments& arguments, const Map& map);

/// An extra cost for each cell. It is empty without `--layer`.
std::vector<uint16_t> read_layer(const Arguments& arguments, const Map& map);

}  // namespace pf::cli
