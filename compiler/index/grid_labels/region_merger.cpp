#include "compiler/index/grid_labels/region_merger.hpp"

#include "runtime/base/vectors.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kLanes = 64;
constexpr size_t kEntriesAtOnce = 16;
constexpr uint64_t kWorkPerOffer = 15;
constexpr uint64_t kWorkPerHub = 100;
constexpr uint64_t kWorkPerHubEntry = 3;
constexpr uint64_t kWorkPerAnchor = 100;
constexpr uint64_t kWorkPerBranch = 10;
// With links, a cell reaches most of its anchors sooner by way of a few others.
constexpr int kSweepsWithLinks = 3;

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

// `open_length` times `factor` from each of a region's `cells`, shaped for the vectoriser.
template <class Lanes, class Lane>
void measure_eight_moves(rt::Cell corner, rt::Cell to, Lane factor, uint64_t cells, Lane far,
                         Lanes& costs) {
  for (int32_t half = 0; half < 64; half += 32) {
    const auto bits = static_cast<uint32_t>(cells >> half);
    for (int32_t bit = 0; bit < 32; ++bit) {
      const auto dx = static_cast<uint32_t>(std::abs(corner.x + (bit & 7) - to.x));
      const auto dy = static_cast<uint32_t>(std::abs(corner.y + ((half + bit) >> 3) - to.y));
      const Lane length = std::max(dx, dy) * uint32_t{rt::kStraight} +
                          std::min(dx, dy) * uint32_t{rt::kDiagonal - rt::kStraight};
      costs[half + bit] = (bits >> bit & 1) != 0 ? length * factor : far;
    }
  }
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
      near_places_(labels.hubs.size(), kNoVertex),
      slots_(labels.hubs.size()) {}

template <class Lane>
void RegionMerger<Lane>::measure_anchors(uint32_t region, const RegionAnchors& anchors) {
  const rt::Cell corner = rt::LabelRegions(grid_).corner(region);
  anchor_costs_.resize(anchors.size());
  for (size_t index = 0; index < anchors.size(); ++index) {
    const rt::Cell subgoal = subgoals_.cells[anchors[index].vertex];
    const Cost factor = grid_.length_factor(grid_.terrain_at(subgoal));
    Lanes& costs = anchor_costs_[index];
    if (grid_.moves == rt::Moves::kEight) {
      measure_eight_moves(corner, subgoal, static_cast<Lane>(factor), anchors[index].cells, kFar,
                          costs);
      continue;
    }
    costs.fill(kFar);
    for (uint64_t cells = anchors[index].cells; cells != 0; cells &= cells - 1) {
      const int32_t lane = std::countr_zero(cells);
      const rt::Cell cell{corner.x + lane % rt::kRegionSide, corner.y + lane / rt::kRegionSide};
      costs[lane] = static_cast<Lane>(rt::open_length(grid_.moves, cell, subgoal) * factor);
    }
  }
}

template <class Lane>
void RegionMerger<Lane>::price_next_vertices(LabelBranches& branches,
                                             const RegionAnchors& anchors) {
  const auto admit = [&](Vertex vertex) {
    if (near_places_[vertex] != kNoVertex) return;
    near_places_[vertex] = static_cast<uint32_t>(near_.size());
    near_.push_back(vertex);
  };
  for (const Vertex vertex : near_) near_places_[vertex] = kNoVertex;
  near_.clear();
  anchor_labels_.clear();
  for (const RegionAnchor& anchor : anchors) {
    admit(anchor.vertex);
    anchor_labels_.push_back(&branches.of(anchor.vertex));
  }
  for (const LabelBranches::Grouped* label : anchor_labels_) {
    for (const LabelBranches::Branch& branch : label->branches) admit(branch.next);
  }
  Lanes far;
  far.fill(kFar);
  near_costs_ = anchor_costs_;
  near_costs_.resize(near_.size(), far);
  for (int sweeps = grid_.links.empty() ? 1 : kSweepsWithLinks; sweeps > 0; --sweeps) {
    for (size_t index = 0; index < anchors.size(); ++index) {
      const Lanes costs = near_costs_[index];
      for (const LabelBranches::Branch& branch : anchor_labels_[index]->branches)
        lower_to(near_costs_[near_places_[branch.next]], costs, static_cast<Lane>(branch.length));
      work_ += kWorkPerBranch * anchor_labels_[index]->branches.size();
    }
  }
}

// A cell has no use for a branch if it has a cheaper way to the branch's next vertex, or can walk
// straight there for the same cost.
template <class Lane>
void RegionMerger<Lane>::take_branches(const RegionAnchors& anchors) {
  taken_.clear();
  for (uint32_t index = 0; index < anchors.size(); ++index) {
    const Lanes costs = anchor_costs_[index];
    for (const auto& [next, begin, end, length] : anchor_labels_[index]->branches) {
      const uint32_t place = near_places_[next];
      const Lanes& least = near_costs_[place];
      uint64_t cells = anchors[index].cells;
      if (place < anchors.size() && place != index) {
        const Lanes& straight = anchor_costs_[place];
        cells &= mask_of([&](size_t lane) { return straight[lane] != least[lane]; });
      }
      const auto extra = static_cast<Lane>(length);
      if (cells != 0 &&
          (cells & mask_of([&](size_t lane) { return costs[lane] + extra == least[lane]; })) != 0)
        taken_.push_back(
            {index, std::span(anchor_labels_[index]->entries).subspan(begin, end - begin)});
    }
  }
}

// A counting sort by hub, in which `slots_` first holds the counts.
template <class Lane>
void RegionMerger<Lane>::collect_offers() {
  hubs_.clear();
  for (const Taken& branch : taken_) {
    for (const LabelEntry& entry : branch.entries) {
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
  for (const Taken& branch : taken_) {
    for (const LabelEntry& entry : branch.entries) {
      offers_.items[offers_.first[slots_[entry.hub]]++] = {branch.anchor, entry.node,
                                                           static_cast<Lane>(entry.cost)};
    }
  }
}

// A cell does not need a hub if a more important one lies on a best path to it. Most hubs are
// needed by no cell, and the last few of their own hubs, which are the nearest, usually show that.
template <class Lane>
uint64_t RegionMerger<Lane>::cells_that_need(Side side, uint32_t slot) {
  const auto label_of = [&](size_t index) -> std::span<const LabelEntry> {
    return labels_.label(opposite(side), labels_.hubs[hubs_[std::min(index, hubs_.size() - 1)]]);
  };
  const std::span<const LabelEntry> soon = label_of(slot + 2);
  const auto nearest = soon.last(std::min(soon.size(), kEntriesAtOnce));
  rt::prefetch_range(nearest.data(), nearest.size_bytes());

  Lanes least;
  least.fill(kFar);
  for (const Offer& offer : offers_[slot]) lower_to(least, anchor_costs_[offer.anchor], offer.cost);

  Lanes through;
  through.fill(kFar);
  uint64_t needs = UINT64_MAX;
  for (std::span<const LabelEntry> label = label_of(slot); needs != 0 && !label.empty();) {
    // Whether a hub has a slot cannot be predicted, so those that have are listed with no branch.
    std::array<std::pair<uint32_t, Lane>, kEntriesAtOnce> known;
    size_t count = 0;
    const size_t taken = std::min(label.size(), kEntriesAtOnce);
    for (const LabelEntry& entry : label.last(taken)) {
      known[count] = {slots_[entry.hub] - 1, static_cast<Lane>(entry.cost)};
      count += known[count].first < slot ? 1 : 0;
    }
    label = label.first(label.size() - taken);
    for (const auto& [other, cost] : std::span(known).first(count))
      lower_to(through, hub_costs_[other], cost);
    needs = mask_of([&](size_t lane) { return least[lane] < through[lane]; });
    work_ += kWorkPerHubEntry * taken;
  }
  lower_to(least, through, Lane{0});
  hub_costs_[slot] = least;
  return needs;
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
RegionLabel RegionMerger<Lane>::merge(Side side, LabelBranches& branches, uint32_t region,
                                      const RegionAnchors& anchors) {
  return rt::with_widest_vectors([&] {
    measure_anchors(region, anchors);
    price_next_vertices(branches, anchors);
    take_branches(anchors);
    collect_offers();
    hub_costs_.resize(hubs_.size());
    choices_.clear();
    for (uint32_t slot = 0; slot < hubs_.size(); ++slot) {
      if (const uint64_t needs = cells_that_need(side, slot)) choose_anchors(slot, needs, anchors);
    }
    for (const uint32_t hub : hubs_) slots_[hub] = 0;
    RegionLabel label = share_masks();
    label.work = std::exchange(work_, 0) + kWorkPerAnchor * anchors.size() +
                 kWorkPerOffer * offers_.items.size() + kWorkPerHub * hubs_.size();
    return label;
  });
}

template class RegionMerger<uint32_t>;
template class RegionMerger<uint64_t>;

}  // namespace pf::compiler
