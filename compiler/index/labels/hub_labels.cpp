#include "compiler/index/labels/hub_labels.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <numeric>

#include "compiler/base/random.hpp"
#include "compiler/index/labels/path_cover.hpp"
#include "compiler/index/labels/pruned_search.hpp"

namespace pf::compiler {
namespace {

// A round samples trees with about this many nodes for each vertex of the graph.
constexpr uint64_t kSampledNodes = 16;
constexpr size_t kFirstHubs = 8;
// On average, the rounds to come add at least this share of the entries that the last one did.
constexpr double kLaterRounds = 0.4;

// Hubs double each round, unless few vertices lie on many paths. The last round takes the second
// half.
double rounds_to_come(size_t hubs_before, size_t hubs, size_t vertex_count) {
  const size_t percent =
      hubs_before == 0 ? 200 : std::clamp<size_t>(100 * hubs / hubs_before, 110, 200);
  double rounds = 0;
  for (; 2 * hubs <= vertex_count; hubs += hubs * (percent - 100) / 100 + 1) ++rounds;
  return rounds;
}

// Each round samples paths that are still uncovered, picks the vertices that cover most of them
// as the next hubs, and labels those.
class Labeller {
 public:
  explicit Labeller(const Graph& graph)
      : hub_of_(graph.vertex_count(), kNoHub),
        unchosen_(graph.vertex_count()),
        searches_([&, this] { return PrunedSearch(graph, result_, hub_of_); }) {
    std::iota(unchosen_.begin(), unchosen_.end(), 0);
    result_.side_count = graph.side_count();
    for (size_t side = 0; side < result_.side_count; ++side) {
      result_.labels[side].resize(graph.vertex_count());
      result_.trees[side].resize(graph.vertex_count());
    }
  }

  std::optional<HubLabels> run(uint64_t most_entries, WorkMeter& meter,
                               const Progress::Report& report, Work work_per_entry) && {
    // Each round doubles the number of hubs, and all rounds take about the same time.
    Progress progress(report, "labelling", std::bit_width(hub_of_.size()));
    Work last_round = 0;
    while (!unchosen_.empty()) {
      const size_t hubs_before = result_.hubs.size();
      size_t labelled = hubs_before;
      const uint64_t entries_before = result_.entry_count;
      const Work spent_before = meter.spent();
      choose_hubs();
      while (labelled < result_.hubs.size()) {
        const size_t end = std::min(result_.hubs.size(), labelled + labelled / 8 + 2);
        label_hubs(std::exchange(labelled, end), end);
        for (PrunedSearch& search : searches_) meter.spend(static_cast<Work>(search.take_work()));
        if (result_.entry_count > most_entries || !meter.affords(0)) return std::nullopt;
      }
      const double rounds_left = rounds_to_come(hubs_before, labelled, hub_of_.size());
      const Work round = meter.spent() - spent_before;
      // Where hubs fail to double, labels keep growing, and so each round is dearer than the last.
      const Work rise = labelled < 2 * hubs_before ? std::max(round - last_round, 0.0) : 0;
      last_round = round;
      const double more_entries =
          kLaterRounds * rounds_left * static_cast<double>(result_.entry_count - entries_before);
      const double entries = static_cast<double>(result_.entry_count) + more_entries;
      if (!meter.affords(rounds_left * (round + rise * rounds_left / 2) + work_per_entry * entries))
        return std::nullopt;
      if (meter.is_limited() && entries_before > 0 &&
          more_entries > static_cast<double>(most_entries - result_.entry_count))
        return std::nullopt;
      progress.advance();
    }
    return std::move(result_);
  }

 private:
  // Grows trees from random vertices until they hold enough nodes. The roots come from the front of
  // `unchosen_`, which is shuffled only as far as they need.
  std::vector<Tree> sample_trees() {
    const uint64_t wanted_nodes = kSampledNodes * hub_of_.size();
    std::vector<Tree> trees;
    uint64_t nodes = 0;
    while (nodes < wanted_nodes && trees.size() < unchosen_.size()) {
      const size_t begin = trees.size();
      const uint64_t more = begin == 0
                                ? kSampledNodes
                                : std::min(4 * begin, (wanted_nodes - nodes) * begin / nodes + 2);
      trees.resize(std::min(begin + more, unchosen_.size()));
      for (size_t root = begin; root < trees.size(); ++root) {
        std::swap(unchosen_[root], unchosen_[root + random_.below(unchosen_.size() - root)]);
      }
      // Neighbouring ids are mostly neighbours on the map, and share what is in the cache.
      std::sort(unchosen_.begin() + static_cast<ptrdiff_t>(begin),
                unchosen_.begin() + static_cast<ptrdiff_t>(trees.size()));
      tbb::parallel_for(begin, trees.size(), [&](size_t root) {
        trees[root] = searches_.local().grow(static_cast<Side>(root % 2), unchosen_[root]);
      });
      for (size_t root = begin; root < trees.size(); ++root) nodes += trees[root].size();
    }
    return trees;
  }

  void choose_hubs() {
    const std::vector<Tree> trees = sample_trees();
    const size_t count =
        trees.size() == unchosen_.size() ? trees.size() : std::max(kFirstHubs, result_.hubs.size());
    for (const Vertex vertex : cover_paths(trees, static_cast<uint32_t>(hub_of_.size()), count)) {
      hub_of_[vertex] = static_cast<uint32_t>(result_.hubs.size());
      result_.hubs.push_back(vertex);
    }
    std::erase_if(unchosen_, [&](Vertex vertex) { return hub_of_[vertex] != kNoHub; });
  }

  void label_hubs(size_t begin, size_t end) {
    const size_t sides = result_.side_count;
    tbb::parallel_for(begin * sides, end * sides, [&](size_t job) {
      const auto side = static_cast<Side>(job % sides);
      result_.trees[side][job / sides] = searches_.local().grow(side, result_.hubs[job / sides]);
    });
    // Each thread reads every tree, and appends to its own share of the labels.
    const auto shares = static_cast<size_t>(std::min(tbb::this_task_arena::max_concurrency(), 8));
    tbb::parallel_for(size_t{0}, shares * sides, [&](size_t job) {
      const size_t first = hub_of_.size() * (job / sides) / shares;
      const size_t last = hub_of_.size() * (job / sides + 1) / shares;
      for (auto hub = static_cast<uint32_t>(begin); hub < end; ++hub) {
        const Tree& tree = result_.trees[job % sides][hub];
        for (uint32_t node = 0; node < tree.size(); ++node) {
          if (tree[node].vertex - first >= last - first) continue;
          result_.labels[job % sides][tree[node].vertex].push_back({hub, node, tree[node].cost});
        }
      }
    });
    for (size_t job = begin * sides; job < end * sides; ++job) {
      result_.entry_count += result_.trees[job % sides][job / sides].size();
    }
  }

  HubLabels result_;
  std::vector<uint32_t> hub_of_;
  std::vector<Vertex> unchosen_;
  Random random_{1};
  tbb::enumerable_thread_specific<PrunedSearch> searches_;
};

}  // namespace

Work usual_labelling_work(size_t vertex_count, double mean_degree) {
  // More arcs make labels longer, so an arc stands for more than its own relaxation.
  constexpr Work kWorkPerArc = 3 * kWorkPerTreeArc;
  const Work tree =
      static_cast<double>(vertex_count) * (kWorkPerTreeVertex + kWorkPerArc * mean_degree);
  return rounds_to_come(0, kFirstHubs, vertex_count) * (kSampledNodes + kFirstHubs) * tree;
}

std::optional<HubLabels> build_hub_labels(const Graph& graph, uint64_t most_entries,
                                          WorkMeter& meter, const Progress::Report& report,
                                          Work work_per_entry) {
  if (!meter.affords(usual_labelling_work(graph.vertex_count(), graph.mean_degree())))
    return std::nullopt;
  return Labeller(graph).run(most_entries, meter, report, work_per_entry);
}

}  // namespace pf::compiler
