#include "compiler/emit/write_ch.hpp"

#include <tbb/parallel_for.h>

#include "compiler/index/ch/place_landmarks.hpp"
#include "runtime/core/ch/contraction_hierarchy.hpp"
#include "schema/ch_generated.h"

namespace pf::compiler {

Section write_ch(const Contraction& contraction, const IsStraight& is_straight) {
  const auto& [order, upward] = contraction;
  const size_t sides = upward.side_count;
  std::vector<uint32_t> rank_of(order.size());
  Lists<Edge> arcs;
  for (uint32_t rank = 0; rank < order.size(); ++rank) {
    rank_of[order[rank]] = rank;
    for (size_t side = 0; side < sides; ++side) {
      const std::vector<Edge>& edges = upward.sides[side][order[rank]];
      arcs.items.insert(arcs.items.end(), edges.begin(), edges.end());
      arcs.close_list();
    }
  }

  const auto find_arc = [&](Side side, Vertex tail, Vertex head) {
    const std::span<const Edge> edges = arcs[rank_of[tail] * sides + side % sides];
    return static_cast<uint32_t>(&*std::ranges::find(edges, head, &Edge::head) - arcs.items.data());
  };
  std::vector<std::array<uint32_t, 2>> halves(arcs.items.size());
  tbb::parallel_for(uint32_t{0}, arcs.size(), [&](uint32_t list) {
    const auto side = static_cast<Side>(list % sides);
    for (uint32_t arc = arcs.first[list]; arc < arcs.first[list + 1]; ++arc) {
      Edge& edge = arcs.items[arc];
      if (edge.skipped != kNoVertex && is_straight &&
          is_straight(order[list / sides], edge.head, edge.cost))
        edge.skipped = kNoVertex;
      if (edge.skipped == kNoVertex) continue;
      halves[arc] = {find_arc(opposite(side), edge.skipped, order[list / sides]),
                     find_arc(side, edge.skipped, edge.head)};
    }
  });

  SectionWriter writer(SectionKind::Ch);
  const auto ranks =
      writer.records(order.size(), [&](size_t row) { return fields(rank_of[row], order[row]); });
  const auto first_arc = writer.array(arcs.first);
  const auto heads = writer.records(arcs.items.size(), [&](size_t arc) {
    return fields(rank_of[arcs.items[arc].head], arcs.items[arc].cost);
  });
  const auto shortcuts = writer.records(arcs.items.size(), [&](size_t arc) {
    return fields(static_cast<Vertex>(arcs.items[arc].skipped + 1), halves[arc][0], halves[arc][1]);
  });
  LandmarkTable landmarks;
  flatbuffers::Offset<flatbuffers::Vector<int16_t>> landmark_costs;
  if (sides == 1 && rt::ContractionHierarchy::is_dense(arcs.first)) {
    Lists<Arc> by_rank{arcs.first};
    for (const Edge& edge : arcs.items) by_rank.items.push_back({rank_of[edge.head], edge.cost});
    landmarks = place_landmarks(by_rank);
    landmark_costs = writer.array(
        std::span(landmarks.by_rank[0].data(), order.size() * landmarks.by_rank[0].size()));
  }
  const auto shortcut_count =
      std::ranges::count_if(arcs.items, [](const Edge& edge) { return edge.skipped != kNoVertex; });
  return writer.finish(schema::CreateCh(writer.builder(), sides == 2, ranks, first_arc, heads,
                                        shortcuts, landmark_costs, landmarks.shift),
                       {{"vertices", order.size()},
                        {"arcs", arcs.items.size()},
                        {"shortcuts", static_cast<uint64_t>(shortcut_count)}});
}

}  // namespace pf::compiler
