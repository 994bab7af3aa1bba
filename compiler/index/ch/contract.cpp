// Builds a contraction hierarchy (ch). Contracting a vertex removes it, and adds a shortcut between
// two of its neighbours wherever the best path between them went through it. The order of removal
// is its rank. Each round contracts, in parallel, the vertices that rate better than all their
// neighbours. A vertex rates well if it adds few shortcuts and has few levels of contracted
// vertices beneath it.
//
// The rounds follow Vetter, "Parallel Time-Dependent Contraction Hierarchies", and the rating
// follows Dibbelt, Strasser and Wagner, "Customizable Contraction Hierarchies".
#include "compiler/index/ch/contract.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>

#include "compiler/index/ch/witness_search.hpp"

namespace pf::compiler {
namespace {

// How many vertices a witness search may visit when contracting a vertex, and when only rating one.
constexpr uint32_t kPatience = 400;
constexpr uint32_t kRatingPatience = 40;
// Rating a vertex takes time in the cube of its degree. One of a higher degree than this is not
// rated again until it is a candidate for contraction.
constexpr size_t kEagerDegree = 16;
constexpr uint64_t kOne = 1000;
// The rating of a crowded vertex, which puts it after every other.
constexpr uint64_t kUnrated = uint64_t{1} << 48;
// One vertex in this many is rated first, to forecast the work. A vertex is rated again when a
// neighbour goes, so a whole contraction takes several ratings for each arc.
constexpr size_t kRatingStride = 64;
constexpr Work kRatingsPerArc = 4;
// What a round spends on each vertex that is left.
constexpr uint64_t kWorkPerRemaining = 20;

// Scrambled ids break ties, so that a regular grid does not contract along one edge.
uint32_t scrambled(Vertex vertex) { return vertex * 0x9E3779B1U; }

bool cheaper(const Edge& a, const Edge& b) {
  return std::tie(a.cost, a.head) < std::tie(b.cost, b.head);
}

// Keeps the cheapest edge to each head, and of equals the oldest. `edges` stay cheapest first.
void merge_edges(std::vector<Edge>& added, std::vector<Edge>& edges) {
  if (added.empty()) return;
  std::ranges::sort(
      added, {}, [](const Edge& edge) { return std::tuple(edge.head, edge.cost, edge.skipped); });
  added.erase(std::ranges::unique(added, {}, &Edge::head).begin(), added.end());
  std::erase_if(edges, [&](const Edge& old) {
    const auto rival = std::ranges::lower_bound(added, old.head, {}, &Edge::head);
    if (rival == added.end() || rival->head != old.head) return false;
    if (rival->cost < old.cost) return true;
    rival->cost = kNoCost;
    return false;
  });
  std::erase_if(added, [](const Edge& edge) { return edge.cost == kNoCost; });
  std::ranges::sort(added, cheaper);
  std::vector<Edge> merged(edges.size() + added.size());
  std::ranges::merge(edges, added, merged.begin(), cheaper);
  edges = std::move(merged);
}

class Contractor {
 public:
  explicit Contractor(const Graph& graph)
      : mean_degree_(graph.mean_degree()),
        remaining_(graph.vertex_count()),
        leaving_(graph.vertex_count()),
        gone_(graph.vertex_count()),
        levels_(graph.vertex_count()),
        growths_(graph.vertex_count()),
        changes_(graph.vertex_count()),
        searches_([this] { return WitnessSearch(edges_, leaving_); }) {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    edges_.side_count = graph.side_count();
    for (size_t side = 0; side < edges_.side_count; ++side) {
      edges_.sides[side].resize(graph.vertex_count());
      for_each(remaining_, [&](Vertex vertex) {
        std::vector<Edge>& edges = edges_.sides[side][vertex];
        for (const Arc& arc : graph.arcs(static_cast<Side>(side))[vertex]) {
          edges.push_back({arc.cost, arc.head, kNoVertex, 1});
        }
        std::ranges::sort(edges, cheaper);
      });
    }
  }

  std::optional<Contraction> run(WorkMeter& meter, Progress& progress) && {
    std::array<std::vector<Vertex>, 2> sample_and_rest;
    for (const Vertex vertex : remaining_)
      sample_and_rest[scrambled(vertex) < UINT32_MAX / kRatingStride ? 0 : 1].push_back(vertex);
    for_each(sample_and_rest[0], [&](Vertex vertex) { rate_roughly(vertex); });
    if (!meter.affords(take_work() * kRatingStride * kRatingsPerArc * mean_degree_))
      return std::nullopt;
    for_each(sample_and_rest[1], [&](Vertex vertex) { rate_roughly(vertex); });
    meter.spend(take_work());

    // The graph grows denser, so the vertices that remain cost at least as much as the last ones.
    // Where that forecast keeps rising, as on a graph with no small cuts, it will rise further.
    Work last_forecast = INFINITY;
    while (!remaining_.empty()) {
      const size_t before = remaining_.size();
      const Work spent_before = meter.spent();
      while (remaining_.size() > before * 7 / 8) {
        contract_round();
        meter.spend(take_work() + static_cast<Work>(kWorkPerRemaining * remaining_.size()));
        if (!meter.affords(0)) return std::nullopt;
      }
      progress.advance(before - remaining_.size());
      const Work each =
          (meter.spent() - spent_before) / static_cast<Work>(before - remaining_.size());
      const Work forecast = each * static_cast<Work>(remaining_.size());
      const double rise = std::max(
          forecast / std::max(std::exchange(last_forecast, forecast), spent_before + 1), 1.0);
      if (!meter.affords(forecast * rise * rise)) return std::nullopt;
    }
    return Contraction{std::move(order_), std::move(edges_)};
  }

 private:
  struct Change {
    bool pending = false;
    std::array<std::vector<Edge>, 2> added;
  };

  template <class Visit>
  static void for_each(const std::vector<Vertex>& vertices, Visit visit) {
    tbb::parallel_for(size_t{0}, vertices.size(), [&](size_t index) { visit(vertices[index]); });
  }

  template <class Test>
  bool all_neighbours(Vertex vertex, Test test) const {
    for (size_t side = 0; side < edges_.side_count; ++side) {
      for (const Edge& edge : edges_.sides[side][vertex]) {
        if (!test(edge.head)) return false;
      }
    }
    return true;
  }

  Work take_work() {
    uint64_t work = 0;
    for (WitnessSearch& search : searches_) work += search.take_work();
    return static_cast<Work>(work);
  }

  bool goes_first(Vertex vertex) const {
    const auto priority = [&](Vertex one) {
      return std::pair(levels_[one] * kOne + growths_[one], scrambled(one));
    };
    return all_neighbours(
        vertex, [&, own = priority(vertex)](Vertex other) { return own < priority(other); });
  }

  std::vector<Shortcut> shortcuts_for(Vertex vertex, uint32_t patience) {
    const std::vector<Edge>& entries = edges_.at(kBackward, vertex);
    std::vector<Shortcut> all;
    if (entries.size() <= kEagerDegree) {
      WitnessSearch& search = searches_.local();
      for (const Edge& entry : entries) search.find_shortcuts(vertex, entry, patience, all);
      return all;
    }
    // The last rounds hold few vertices, each with many neighbours, so the searches of one vertex
    // are shared among the threads.
    std::vector<std::vector<Shortcut>> parts(entries.size());
    tbb::parallel_for(size_t{0}, entries.size(), [&](size_t index) {
      searches_.local().find_shortcuts(vertex, entries[index], patience, parts[index]);
    });
    return Lists<Shortcut>::joined(parts).items;
  }

  // Notes how much contracting `vertex` would grow the graph, and returns its shortcuts.
  std::vector<Shortcut> rate(Vertex vertex, uint32_t patience) {
    std::vector<Shortcut> shortcuts = shortcuts_for(vertex, patience);
    uint64_t removed = 0;
    uint64_t removed_hops = 0;
    uint64_t added_hops = 0;
    for (size_t side = 0; side < edges_.side_count; ++side) {
      removed += edges_.sides[side][vertex].size();
      for (const Edge& edge : edges_.sides[side][vertex]) removed_hops += edge.hops;
    }
    for (const Shortcut& shortcut : shortcuts) added_hops += shortcut.edge.hops;
    growths_[vertex] =
        removed == 0 ? 0 : 2 * kOne * shortcuts.size() / removed + kOne * added_hops / removed_hops;
    return shortcuts;
  }

  void rate_roughly(Vertex vertex) {
    const size_t degree =
        std::max(edges_.at(kForward, vertex).size(), edges_.at(kBackward, vertex).size());
    if (degree > kCrowdedDegree) {
      growths_[vertex] = kUnrated + degree * kOne;
    } else {
      rate(vertex, kRatingPatience);
    }
  }

  void contract_round() {
    for_each(remaining_, [&](Vertex vertex) { leaving_[vertex] = goes_first(vertex) ? 1 : 0; });
    std::vector<Vertex> candidates;
    std::ranges::copy_if(remaining_, std::back_inserter(candidates),
                         [&](Vertex vertex) { return leaving_[vertex] != 0; });
    std::vector<std::vector<Shortcut>> shortcuts(candidates.size());
    tbb::parallel_for(size_t{0}, candidates.size(),
                      [&](size_t index) { shortcuts[index] = rate(candidates[index], kPatience); });

    std::vector<Vertex> touched;
    for (const Vertex vertex : candidates) gone_[vertex] = goes_first(vertex) ? 1 : 0;
    for (size_t index = 0; index < candidates.size(); ++index) {
      leaving_[candidates[index]] = 0;
      if (gone_[candidates[index]] != 0) remove(candidates[index], shortcuts[index], touched);
    }
    std::erase_if(remaining_, [&](Vertex vertex) { return gone_[vertex] != 0; });
    for_each(touched, [&](Vertex vertex) { apply_change(vertex); });
    for_each(touched, [&](Vertex vertex) {
      if (edges_.at(kForward, vertex).size() <= kEagerDegree || growths_[vertex] >= kUnrated)
        rate_roughly(vertex);
    });
  }

  // The removed vertex keeps its own edges. They all lead to higher ranks, as a query needs.
  void remove(Vertex vertex, const std::vector<Shortcut>& shortcuts, std::vector<Vertex>& touched) {
    order_.push_back(vertex);
    all_neighbours(vertex, [&](Vertex other) {
      levels_[other] = std::max(levels_[other], levels_[vertex] + 1);
      if (!std::exchange(changes_[other].pending, true)) touched.push_back(other);
      return true;
    });
    for (auto [tail, edge] : shortcuts) {
      changes_[tail].added[kForward].push_back(edge);
      std::swap(tail, edge.head);
      changes_[tail].added[kBackward % edges_.side_count].push_back(edge);
    }
  }

  void apply_change(Vertex vertex) {
    Change change = std::exchange(changes_[vertex], {});
    for (size_t side = 0; side < edges_.side_count; ++side) {
      std::vector<Edge>& edges = edges_.sides[side][vertex];
      std::erase_if(edges, [&](const Edge& edge) { return gone_[edge.head] != 0; });
      merge_edges(change.added[side], edges);
    }
  }

  double mean_degree_;
  EdgeLists edges_;
  std::vector<Vertex> order_;
  std::vector<Vertex> remaining_;
  std::vector<uint8_t> leaving_;
  std::vector<uint8_t> gone_;
  std::vector<uint32_t> levels_;
  std::vector<uint64_t> growths_;
  std::vector<Change> changes_;
  tbb::enumerable_thread_specific<WitnessSearch> searches_;
};

}  // namespace

Work usual_contraction_work(double vertex_count, double mean_degree) {
  constexpr Work kWorkPerCubedDegree = 250;
  return kWorkPerCubedDegree * vertex_count * mean_degree * mean_degree * mean_degree;
}

std::optional<Contraction> contract(const Graph& graph, WorkMeter& meter,
                                    const Progress::Report& report) {
  Progress progress(report, "contracting", graph.vertex_count());
  return Contractor(graph).run(meter, progress);
}

}  // namespace pf::compiler
