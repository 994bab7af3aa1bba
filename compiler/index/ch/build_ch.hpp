// Chooses how a graph's contraction hierarchy is made, for building and for forecasts alike.
// Contracting a dense graph is slow and leaves needless arcs, so its ch is read off its hub
// labels if those are small enough to build. Any other graph is contracted.
#pragma once

#include "compiler/index/ch/contract.hpp"
#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

/// The most label entries worth building for a ch's sake: about 2 GB of memory.
inline constexpr uint64_t kMostEntriesForCh = 50'000'000;

/// Whether labels are worth attempting for the sake of the ch of such a graph.
bool ch_wants_labels(double mean_degree, uint64_t vertex_count);

/// `labels` are the graph's own, or null if they were not built. Returns nothing if `meter`
/// refuses the work.
std::optional<Contraction> build_ch(const Graph& graph, const HubLabels* labels, WorkMeter& meter,
                                    const Progress::Report& report);

}  // namespace pf::compiler
