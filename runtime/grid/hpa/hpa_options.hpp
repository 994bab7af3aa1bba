#pragma once

#include "runtime/grid/hpa/hpa_view.hpp"

namespace pf::rt {

/// Zero leaves a choice to the map.
struct HpaOptions {
  int32_t cluster_size = 0;
  int32_t levels = 0;

  bool valid() const {
    return (cluster_size == 0 ||
            (cluster_size >= kLeastClusterSize && cluster_size <= kMostClusterSize)) &&
           levels >= 0 && levels <= kMostHpaLevels;
  }
};

/// `options` must be valid.
ClusterLayout choose_layout(const GridView& grid, const HpaOptions& options);

}  // namespace pf::rt
