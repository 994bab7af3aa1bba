#include "runtime/grid/hpa/hpa_options.hpp"

namespace pf::rt {
namespace {

constexpr int32_t kUsualClusterSize = 16;
// A level pays for itself only if trips cross several of its clusters.
constexpr size_t kLeastTopClusters = 36;
// Repairs rebuild one cluster a level, at a cost that rises with the cube of its doors.
constexpr int32_t kMostChosenLevels = 4;
constexpr size_t kMostLinksInCluster = 32;

}  // namespace

ClusterLayout choose_layout(const GridView& grid, const HpaOptions& options) {
  const int32_t size = options.cluster_size != 0 ? options.cluster_size : kUsualClusterSize;
  if (options.levels != 0) return {grid.width(), grid.height(), size, options.levels};

  const ClusterLayout finest(grid.width(), grid.height(), size, 1);
  const size_t least = std::max(kLeastTopClusters, grid.links.size() / kMostLinksInCluster);
  int32_t levels = 1;
  while (levels < kMostChosenLevels && finest.places(levels).area() >= least) ++levels;
  return {grid.width(), grid.height(), size, levels};
}

}  // namespace pf::rt
