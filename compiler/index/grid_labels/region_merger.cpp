#include "compiler/index/grid_labels/region_merger.hpp"

#include "runtime/base/vectors.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kLanes = 64;
constexpr uint64_t kWorkPerOffer = 10;
constexpr uint64_t kWorkPerHub = 200;

// Bit i is `test(i)`. Both loops are shaped for the vectoriser.
template <class Test>
uint64_t mask_of(Test test) {
  std::array<uint8_t, kLanes> flags;
  for (size_t lane = 0; lane < kLanes; ++lane) flags[lane] = test(lane) ? 1 : 0;
  uint64_t mask = 0;
  for (size_t lane = 0; lane < kLanes; lane += 8)
    mask |= rt::load_word(&flags[lane]) * 0x0102040810204080 >> 56 << lane;
  return mask;
}

template <class Lanes, class Lane>
void lower_to(Lanes& least, const Lanes& costs, Lane extra) {
  for (size_t lane = 0; lane < kLanes; ++lane)
    least[lane] = std::min<Lane>(least[lane], costs[lane] + extra);
}

void raise_to(std::atomic<Cost>& value, Cost least) {
  for (Cost seen = value.load(std::memory_order_relaxed);
       seen < least && !value.compare_exchange_weak(seen, least);) {
  }
}

}  // namespace

template <class Lane>
RegionMerger<Lane>::RegionMerger(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                 const HubLabels& labels, std::vector<std::atomic<Cost>>& radii)
    : grid_(grid),
      subgoals_(subgoals),
      labels_(labels),
      radii_(radii),
      slots_(labels.hubs.size()) {}

template <class Lane>
void RegionMerger<Lane>::measure_anchors(uint32_t region, const RegionAnchors& anchors) {
  const rt::Cell corner = rt::LabelRegions(grid_).corner(region);
  anchor_costs_.resize(anchors.size());
  for (size_t index = 0; index < anchors.size(); ++index) {
    const rt::Cell subgoal = subgoals_.cells[anchors[index].vertex];
    const Cost factor = grid_.length_factor(grid_.terrain_at(subgoal));
    Lanes& costs = anchor_costs_[index];
    costs.fill(kFar);
    for (uint64_t cells = anchors[index].cells; cells != 0; cells &= cells - 1) {
      const int32_t lane = std::countr_zero(cells);
      const rt::Cell cell{corner.x + lane % rt::kRegionSide, corner.y + lane / rt::kRegionSide};
      costs[lane] = static_cast<Lane>(rt::open_length(grid_.moves, cell, subgoal) * factor);
    }
  }
}

// A counting sort by hub, in which `slots_` first holds the counts.
template <class Lane>
void RegionMerger<Lane>::collect_offers(Side side, const RegionAnchors& anchors) {
  hubs_.clear();
  for (const RegionAnchor& anchor : anchors) {
    for (const LabelEntry& entry : labels_.label(side, anchor.vertex)) {
      if (slots_[entry.hub]++ == 0) hubs_.push_back(entry.hub);
    }
  }
  std::ranges::sort(hubs_);
  offers_.first.assign(hubs_.size() + 1, 0);
  uint32_t total = 0;
  for (uint32_t slot = 0; slot < hubs_.size(); ++slot) {
    offers_.first[slot + 1] = total;
    total += std::exchange(slots_[hubs_[slot]], slot + 1);
  }
  offers_.items.resize(total);
  for (uint32_t index = 0; index < anchors.size(); ++index) {
    for (const LabelEntry& entry : labels_.label(side, anchors[index].vertex)) {
      offers_.items[offers_.first[slots_[entry.hub]]++] = {index, entry.node,
                                                           static_cast<Lane>(entry.cost)};
    }
  }
}

// A cell does not need a hub if a more important one lies on a best path to it.
template <class Lane>
uint64_t RegionMerger<Lane>::cells_that_need(Side side, uint32_t slot) {
  Lanes least;
  least.fill(kFar);
  for (const Offer& offer : offers_[slot]) lower_to(least, anchor_costs_[offer.anchor], offer.cost);
  hub_costs_[slot] = least;

  Lanes through;
  through.fill(kFar);
  for (const LabelEntry& entry : labels_.label(opposite(side), labels_.hubs[hubs_[slot]])) {
    const uint32_t other = slots_[entry.hub] - 1;
    if (other < slot) lower_to(through, hub_costs_[other], static_cast<Lane>(entry.cost));
  }
  return mask_of([&](size_t lane) { return least[lane] < through[lane]; });
}

// Chooses anchors greedily until every cell that needs the hub has one. Of two that serve equally
// many cells, the one nearer the hub wins, since it saves the path a bend.
template <class Lane>
void RegionMerger<Lane>::choose_anchors(uint32_t slot, uint64_t needs,
                                        const RegionAnchors& anchors) {
  const Lanes& least = hub_costs_[slot];
  Lane radius = 0;
  for (uint64_t cells = needs; cells != 0; cells &= cells - 1)
    radius = std::max(radius, least[std::countr_zero(cells)]);
  raise_to(radii_[hubs_[slot]], radius);

  const std::span<const Offer> offers = offers_[slot];
  best_for_.resize(offers.size());
  for (size_t index = 0; index < offers.size(); ++index) {
    const Offer& offer = offers[index];
    const Lanes& costs = anchor_costs_[offer.anchor];
    best_for_[index] = (anchors[offer.anchor].cells & needs) == 0 ? 0 : mask_of([&](size_t lane) {
      return costs[lane] + offer.cost == least[lane];
    });
  }
  while (needs != 0) {
    const auto merit = [&](size_t index) {
      return std::pair(std::popcount(best_for_[index] & needs), ~offers[index].cost);
    };
    size_t best = 0;
    for (size_t index = 1; index < offers.size(); ++index) {
      if ((best_for_[index] & needs) != 0 && merit(index) > merit(best)) best = index;
    }
    choices_.push_back({{hubs_[slot], offers[best].node},
                        best_for_[best] & needs,
                        anchors[offers[best].anchor].cells});
    needs &= ~best_for_[best];
  }
}

// An entry's visibility mask must hold the cells that need the entry, and may hold any others that
// see its anchor. That freedom lets many entries share one mask.
template <class Lane>
RegionLabel RegionMerger<Lane>::share_masks() {
  RegionLabel label;
  std::vector<uint64_t> allowed;
  label.entries.reserve(choices_.size());
  for (Choice& choice : choices_) {
    size_t mask = 0;
    while (mask < allowed.size() &&
           ((choice.needs & ~allowed[mask]) | (label.masks[mask] & ~choice.allowed)) != 0)
      ++mask;
    if (mask == allowed.size()) {
      label.masks.push_back(0);
      allowed.push_back(UINT64_MAX);
    }
    label.masks[mask] |= choice.needs;
    allowed[mask] &= choice.allowed;
    label.entries.push_back({choice.entry.hub, choice.entry.node, mask});
  }
  return label;
}

template <class Lane>
RegionLabel RegionMerger<Lane>::merge(Side side, uint32_t region, const RegionAnchors& anchors) {
  return rt::with_widest_vectors([&] {
    measure_anchors(region, anchors);
    collect_offers(side, anchors);
    hub_costs_.resize(hubs_.size());
    choices_.clear();
    for (uint32_t slot = 0; slot < hubs_.size(); ++slot) {
      if (const uint64_t needs = cells_that_need(side, slot)) choose_anchors(slot, needs, anchors);
    }
    for (const uint32_t hub : hubs_) slots_[hub] = 0;
    RegionLabel label = share_masks();
    label.work = kWorkPerOffer * offers_.items.size() + kWorkPerHub * hubs_.size();
    return label;
  });
}

template class RegionMerger<uint32_t>;
template class RegionMerger<uint64_t>;

}  // namespace pf::compiler
