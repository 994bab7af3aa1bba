#pragma once

#include <cstdint>

namespace pf::rt {

inline constexpr int32_t kLeastClusterSize = 2;
inline constexpr int32_t kMostClusterSize = 128;
inline constexpr int32_t kMostHpaLevels = 8;

/// Zero leaves a choice to the map.
struct HpaOptions {
  int32_t cluster_size = 0;  ///< Cells on a side of a cluster of the first level.
  int32_t levels = 0;        ///< Each further level doubles that side.

  bool valid() const {
    return (cluster_size == 0 ||
            (cluster_size >= kLeastClusterSize && cluster_size <= kMostClusterSize)) &&
           levels >= 0 && levels <= kMostHpaLevels;
  }
};

}  // namespace pf::rt
