#include "compiler/index/ch/build_ch.hpp"

#include "compiler/index/ch/ch_from_labels.hpp"

namespace pf::compiler {

bool ch_wants_labels(double mean_degree, uint64_t vertex_count) {
  constexpr double kSparseDegree = 5;
  constexpr uint64_t kUsualEntriesPerVertex = 200;
  return mean_degree > kSparseDegree && kUsualEntriesPerVertex * vertex_count < kMostEntriesForCh;
}

std::optional<Contraction> build_ch(const Graph& graph, const HubLabels* labels, WorkMeter& meter,
                                    const Progress::Report& report) {
  if (labels != nullptr && ch_wants_labels(graph.mean_degree(), graph.vertex_count()) &&
      labels->entry_count <= kMostEntriesForCh) {
    return ch_from_labels(*labels);
  }
  return contract(graph, meter, report);
}

}  // namespace pf::compiler
