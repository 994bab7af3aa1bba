#include "compiler/lower/graph.hpp"

namespace pf::compiler {
namespace {

// Tails are visited in order, so each reversed list is ordered by head.
Lists<Arc> reversed(const Lists<Arc>& arcs) {
  struct Turned {
    Vertex tail;
    Arc arc;
  };
  std::vector<Turned> turned;
  turned.reserve(arcs.items.size());
  for (Vertex tail = 0; tail < arcs.size(); ++tail) {
    for (const Arc& arc : arcs[tail]) turned.push_back({arc.head, {tail, arc.cost}});
  }
  return group_into_lists(
      arcs.size(), turned, [](const Turned& one) { return one.tail; },
      [](const Turned& one) { return one.arc; });
}

}  // namespace

Graph::Graph(const Lists<Arc>& arcs_by_tail) {
  forward_.items.reserve(arcs_by_tail.items.size());
  std::vector<Arc> sorted;
  for (Vertex tail = 0; tail < arcs_by_tail.size(); ++tail) {
    sorted.assign(arcs_by_tail[tail].begin(), arcs_by_tail[tail].end());
    std::ranges::sort(sorted);
    Vertex previous = kNoVertex;
    for (const Arc& arc : sorted) {
      if (arc.head != tail && arc.head != previous) forward_.items.push_back(arc);
      previous = arc.head;
    }
    forward_.close_list();
  }
  backward_ = reversed(forward_);
  symmetric_ = backward_ == forward_;
  if (symmetric_) backward_ = {};
}

}  // namespace pf::compiler
