#include "compiler/bake/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

// Lets 0.6 be two voxels of 0.3, whichever way their quotient rounds.
constexpr double kQuotientSlack = 1e-6;
// Recast keeps distances from walls, and headroom, in a byte.
constexpr int kMostRadiusVoxels = 100;
constexpr int kMostHeightVoxels = 250;
constexpr int kLeastHeightVoxels = 3;

void check_measures(const BakeOptions& agent) {
  const auto require = [](bool met, const char* flag, double value, const char* rule) {
    if (!met || !std::isfinite(value))
      throw Error(fmt::format("--{} is {}; it must be {}", flag, value, rule));
  };
  require(agent.radius >= 0, "radius", agent.radius, "0 or more");
  require(agent.height > 0, "height", agent.height, "more than 0");
  require(agent.climb >= 0 && agent.climb < agent.height, "climb", agent.climb,
          "0 or more, and less than --height");
  require(agent.slope >= 0 && agent.slope < 90, "slope", agent.slope, "from 0 to under 90 degrees");
  if (!agent.voxel) return;
  for (const double side : {agent.voxel->width, agent.voxel->height}) {
    require(side >= 1e-9 && side <= 1e9, "voxel", side, "from 1e-9 to 1e9");
  }
}

// A third of the radius finds doors that are barely wide enough, and a narrower voxel may be needed
// for the steepest slope. The height divides the climb, so that none of it is lost to rounding.
Voxel voxel_for(const BakeOptions& agent) {
  const double for_slope =
      agent.climb / (2.1 * std::tan(std::max(agent.slope, 1.0) * std::numbers::pi / 180));
  const double width =
      std::max({std::min(agent.radius / 3, for_slope), agent.radius / 16, agent.height / 40});
  const double height = std::clamp(width / 2, agent.height / 80, agent.height / 10);
  if (agent.climb < height) return {width, height};
  return {width, agent.climb / std::ceil(agent.climb / height - kQuotientSlack)};
}

}  // namespace

BakeSettings::BakeSettings(const BakeOptions& options) : agent(options) {
  check_measures(agent);
  voxel = agent.voxel.value_or(voxel_for(agent));
  const double radius = std::ceil(agent.radius / voxel.width - kQuotientSlack);
  const double height = std::ceil(agent.height / voxel.height - kQuotientSlack);
  if (radius > kMostRadiusVoxels || height > kMostHeightVoxels || height < kLeastHeightVoxels) {
    const Voxel usual = voxel_for(agent);
    throw Error(fmt::format(
        "voxels of {:g},{:g} are too {} for an agent with a radius of {} and a height of {}; try "
        "--voxel {:.3g},{:.3g}",
        voxel.width, voxel.height, height < kLeastHeightVoxels ? "large" : "small", agent.radius,
        agent.height, usual.width, usual.height));
  }
  radius_voxels = static_cast<int>(radius);
  height_voxels = static_cast<int>(height);
  climb_voxels = static_cast<int>(agent.climb / voxel.height + kQuotientSlack);
  border_voxels = radius_voxels + 3;
  // Small tiles are quicker for their area, until their borders are most of the work.
  tile_voxels = std::clamp(16 * (radius_voxels + 1), 48, 256);
}

double BakeSettings::steepest_slope() const {
  return std::atan(climb_voxels * voxel.height / (2 * voxel.width)) * 180 / std::numbers::pi;
}

}  // namespace pf::compiler
