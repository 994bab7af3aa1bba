#include "tools/analysis/queries.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "pf/compiler/error.hpp"
#include "tools/analysis/effort_buckets.hpp"
#include "tools/analysis/length_buckets.hpp"
#include "tools/analysis/solver.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kUsualStarts = 256;
constexpr uint64_t kNoEffort = UINT64_MAX;

/// Draws an index with a chance that follows its weight.
class Lottery {
 public:
  void add(double weight) { sums_.push_back(total() + weight); }
  double total() const { return sums_.empty() ? 0 : sums_.back(); }
  size_t draw(Random& random) const {
    const auto found = std::ranges::upper_bound(sums_, random.fraction() * total());
    return std::min<size_t>(found - sums_.begin(), sums_.size() - 1);
  }

 private:
  std::vector<double> sums_;
};

/// The lesser of the expansions from start to goal and back, which takes out the luck of direction.
class EffortMeter {
 public:
  EffortMeter(const AgentMap& map, Method method) {
    ways_.emplace_back(map, pf_query_options{.method = method});
    if (!map.directed()) ways_.emplace_back(map, pf_query_options{.method = method});
  }

  // The two searches take turns, so the slower one is given up as soon as the other ends.
  uint64_t measure(const Trip& trip) {
    constexpr uint64_t kTurn = 2048;
    ways_[0].begin(trip);
    if (ways_.size() > 1) ways_[1].begin({trip.goal, trip.start});
    uint64_t least = kNoEffort;
    while (least == kNoEffort) {
      for (Solver& way : ways_) {
        const Status status = way.advance(kTurn);
        if (status == PF_IN_PROGRESS) continue;
        if (status != PF_OK) return kNoEffort;
        least = std::min(least, way.report().expanded);
      }
    }
    return least;
  }

 private:
  std::vector<Solver> ways_;
};

Method reference_method(const AgentMap& map) {
  for (const Method method : {PF_POLYANYA, PF_ASTAR, PF_CH}) {
    if (map.supports(method)) return method;
  }
  throw Error("an any-angle grid has no search to rank queries by; build it with --index ch");
}

// White space separates a row's fields, so the map's name must hold none.
std::string as_one_word(std::string_view name) {
  std::string word(name.empty() ? "map" : name);
  std::ranges::replace_if(word, [](unsigned char letter) { return letter <= ' '; }, '_');
  return word;
}

}  // namespace

std::vector<BucketedTrip> queries_by_length(const StateSpace& space, const QueryOptions& options) {
  Random random(options.seed);
  const size_t root_count =
      std::max<size_t>(affordable_roots(space, kUsualStarts), 2 * size_t{options.per_bucket});
  const std::vector<Vertex> roots = sample_of(space.states(), root_count, random);
  LengthBuckets buckets(space, roots, options.bucket_count);
  Progress progress(options.progress, "sampling", roots.size());
  tbb::parallel_for(size_t{0}, roots.size(), [&](size_t root) {
    Random own(options.seed << 32 | root);
    buckets.add_tree(root, space.flood(roots[root], kForward), own);
    progress.advance();
  });
  std::vector<BucketedTrip> trips;
  for (const StateTrip& trip : buckets.choose(options.per_bucket, random))
    trips.push_back({{space.centre(trip.start), space.centre(trip.goal)}, trip.bucket});
  return trips;
}

std::vector<Trip> random_trips(const StateSpace& space, size_t count, uint64_t seed) {
  struct Island {
    std::vector<Vertex> states;
    Lottery lottery;
  };
  std::vector<Island> islands;
  for (const Vertex state : space.states()) {
    const uint32_t number = space.island(state);
    if (number >= islands.size()) islands.resize(number + 1);
    islands[number].states.push_back(state);
    islands[number].lottery.add(space.area(state));
  }
  Lottery by_pairs;
  for (const Island& island : islands)
    by_pairs.add(island.states.size() < 2 ? 0 : island.lottery.total() * island.lottery.total());

  Random random(seed);
  std::vector<Trip> trips;
  while (by_pairs.total() > 0 && trips.size() < count) {
    const Island& island = islands[by_pairs.draw(random)];
    const auto point = [&] {
      return space.random_point(island.states[island.lottery.draw(random)], random);
    };
    const Trip trip{point(), point()};
    if (trip.start.x != trip.goal.x || trip.start.y != trip.goal.y) trips.push_back(trip);
  }
  return trips;
}

std::vector<BucketedTrip> queries_by_effort(const AgentMap& map, const StateSpace& space,
                                            const QueryOptions& options) {
  const Method method = reference_method(map);
  const std::vector<Trip> samples = random_trips(space, options.samples, options.seed);
  std::vector<std::pair<uint64_t, size_t>> ranked(samples.size());
  tbb::enumerable_thread_specific<EffortMeter> meters([&] { return EffortMeter(map, method); });
  Progress progress(options.progress, "searching", samples.size());
  tbb::parallel_for(size_t{0}, samples.size(), [&](size_t sample) {
    ranked[sample] = {meters.local().measure(samples[sample]), sample};
    progress.advance();
  });
  std::ranges::sort(ranked);
  std::vector<uint64_t> efforts;
  for (const auto& [effort, sample] : ranked) {
    if (effort != kNoEffort) efforts.push_back(effort);
  }

  const std::vector<Bucket> buckets =
      spread_by_effort(efforts, split_by_effort(efforts, options.per_bucket), options.bucket_count);
  std::vector<BucketedTrip> trips;
  for (uint32_t number = 0; number < buckets.size(); ++number) {
    const Bucket& bucket = buckets[number];
    const size_t kept = std::min<size_t>(bucket.size(), options.per_bucket);
    for (size_t rank = bucket.end - kept; rank < bucket.end; ++rank)
      trips.push_back({samples[ranked[rank].second], number});
  }
  return trips;
}

std::string scenario_text(const AgentMap& map, std::string_view map_name,
                          std::span<const BucketedTrip> trips) {
  const std::string name = as_one_word(map_name);
  if (map.kind() == PF_GRAPH) {
    std::string text = fmt::format("c {}\np aux sp p2p {}\n", name, trips.size());
    for (const BucketedTrip& row : trips)
      text += fmt::format("q {:.0f} {:.0f}\n", row.trip.start.x, row.trip.goal.x);
    return text;
  }
  const pf_map_info info = map.map.info();
  std::vector<std::string> rows(trips.size());
  tbb::enumerable_thread_specific<Solver> solvers([&] { return Solver(map, {}); });
  tbb::parallel_for(size_t{0}, trips.size(), [&](size_t row) {
    // The file holds no heights, so each query is solved at height zero, as a reader of the file
    // will solve it.
    auto [start, goal] = trips[row].trip;
    start.height = goal.height = 0;
    Solver& solver = solvers.local();
    if (solver.solve({start, goal}) != PF_OK) return;
    rows[row] =
        fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}\n", trips[row].bucket, name, info.width,
                    info.height, start.x, start.y, goal.x, goal.y, solver.route().cost);
  });
  return fmt::format("version 1\n{}", fmt::join(rows, ""));
}

}  // namespace pf::compiler
