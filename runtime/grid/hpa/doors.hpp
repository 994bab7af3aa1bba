#pragma once

#include "runtime/base/growing_list.hpp"
#include "runtime/grid/hpa/hpa_view.hpp"

namespace pf::rt {

/// Fills `doors`, in order, with the cells by which paths may leave a cluster: one or more in each
/// open stretch of the lines it shares, and the open ends of links. They depend only on the
/// cluster's own cells, and each is a door of every smaller cluster that holds it.
[[nodiscard]] bool find_doors(const GridView& grid, const ClusterLayout& layout, ClusterId id,
                              GrowingList<DoorKey>& doors);

}  // namespace pf::rt
