#include "tools/analysis/length_buckets.hpp"

#include <tbb/parallel_for.h>

namespace pf::compiler {
namespace {

constexpr size_t kUsualFarEnds = 16;
constexpr size_t kFloodedStates = 40'000'000;
constexpr size_t kLeastRoots = 12;

}  // namespace

LengthBuckets::LengthBuckets(const StateSpace& space, std::span<const Vertex> roots,
                             uint32_t bucket_count)
    : roots_(roots.begin(), roots.end()), bucket_count_(bucket_count) {
  // The state farthest from a random one is likely to be an end of the longest path.
  const size_t ends = std::min({roots.size(), roots.size() / 8 + 2, kUsualFarEnds});
  roots_.resize(roots.size() + ends);
  offers_.resize(roots_.size());
  std::vector<Cost> spans(ends);
  tbb::parallel_for(size_t{0}, ends, [&](size_t end) {
    const Vertex far_end = space.flood(roots[end], kBackward).farthest();
    const PathTree& tree = space.flood(far_end, kForward);
    roots_[roots.size() + end] = far_end;
    spans[end] = tree.cost[tree.farthest()];
  });
  for (const Cost span : spans) span_ = std::max(span_, span);
  tbb::parallel_for(roots.size(), roots_.size(), [&](size_t root) {
    Random random(root);
    add_tree(root, space.flood(roots_[root], kForward), random);
  });
}

void LengthBuckets::add_tree(size_t root, const PathTree& tree, Random& random) {
  Offers& offers = offers_[root];
  offers.trips.resize(bucket_count_);
  // Each band keeps the state with the least hash. That is a fair random choice, and much quicker
  // than drawing a number for every state.
  const uint64_t salt = random.below(UINT32_MAX);
  std::vector<uint64_t> least(bucket_count_, UINT64_MAX);
  const double buckets_per_cost = bucket_count_ / static_cast<double>(span_ + 1);
  for (const Vertex state : tree.reached) {
    const Cost cost = tree.cost[state];
    offers.longest = std::max(offers.longest, cost);
    const auto bucket = static_cast<uint32_t>(
        std::min<double>(static_cast<double>(cost) * buckets_per_cost, bucket_count_ - 1));
    const uint64_t hash = (state ^ salt) * 0x9E3779B97F4A7C15;
    if (cost == 0 || hash >= least[bucket]) continue;
    least[bucket] = hash;
    offers.trips[bucket] = {roots_[root], state, cost, bucket};
  }
}

Cost LengthBuckets::longest() const {
  Cost longest = 0;
  for (const Offers& offers : offers_) longest = std::max(longest, offers.longest);
  return longest;
}

std::vector<StateTrip> LengthBuckets::choose(uint32_t per_bucket, Random& random) const {
  std::vector<StateTrip> trips;
  for (uint32_t bucket = 0; bucket < bucket_count_; ++bucket) {
    std::vector<StateTrip> offered;
    std::vector<Vertex> places;
    for (const Offers& offers : offers_) {
      const StateTrip& trip = offers.trips[bucket];
      const auto same = [&](const StateTrip& other) {
        return other.start == trip.start && other.goal == trip.goal;
      };
      if (trip.cost == 0 || std::ranges::any_of(offered, same)) continue;
      places.push_back(static_cast<Vertex>(offered.size()));
      offered.push_back(trip);
    }
    for (const Vertex place : sample_of(places, per_bucket, random))
      trips.push_back(offered[place]);
  }
  return trips;
}

size_t affordable_roots(const StateSpace& space, size_t wanted) {
  return std::min(wanted, std::max(kFloodedStates / (space.states().size() + 1), kLeastRoots));
}

}  // namespace pf::compiler
