// Makes one label for a region of 8x8 cells, so that a query reads one label and never looks for
// the vertices that its cell sees.
//
// It collects the hubs in the labels of all the region's anchors, and works out every cell's cost
// to each hub, with one vector lane for each cell. A cell needs a hub only if no more important hub
// lies on a best path to it. The cells that need a hub are then covered by as few anchors as a
// greedy choice finds. Each chosen anchor becomes an entry, with a visibility mask of the cells
// that may use it.
#pragma once

#include <atomic>

#include "compiler/index/grid_labels/region_anchors.hpp"
#include "compiler/index/labels/region_labels.hpp"

namespace pf::compiler {

/// `Lane` is an unsigned type that can hold four times any cost from a cell to a hub.
template <class Lane>
class RegionMerger {
 public:
  /// `radii` holds each hub's radius. Merging raises it to the cost from any cell that needs the
  /// hub.
  RegionMerger(const rt::GridView& grid, const rt::Subgoals& subgoals, const HubLabels& labels,
               std::vector<std::atomic<Cost>>& radii);

  RegionLabel merge(Side side, uint32_t region, const RegionAnchors& anchors);

 private:
  struct alignas(64) Lanes : std::array<Lane, 64> {};
  /// An entry of one anchor's label: that anchor's cost to a hub.
  struct Offer {
    uint32_t anchor;
    uint32_t node;
    Lane cost;
  };
  struct Choice {
    RegionEntry entry;
    uint64_t needs;    ///< The cells that need this entry.
    uint64_t allowed;  ///< The cells that see its anchor.
  };
  static constexpr Lane kFar = std::numeric_limits<Lane>::max() / 2;

  void measure_anchors(uint32_t region, const RegionAnchors& anchors);
  void collect_offers(Side side, const RegionAnchors& anchors);
  uint64_t cells_that_need(Side side, uint32_t slot);
  void choose_anchors(uint32_t slot, uint64_t needs, const RegionAnchors& anchors);
  RegionLabel share_masks();

  const rt::GridView& grid_;
  const rt::Subgoals& subgoals_;
  const HubLabels& labels_;
  std::vector<std::atomic<Cost>>& radii_;

  std::vector<Lanes> anchor_costs_;
  /// For each hub, one more than its slot, which is its index in `hubs_`; or zero if it has none.
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> hubs_;    ///< The hubs in any anchor's label, most important first.
  Lists<Offer> offers_;           ///< For each slot, the anchors that have its hub.
  std::vector<Lanes> hub_costs_;  ///< For each slot, every cell's cost to its hub.
  std::vector<uint64_t> best_for_;
  std::vector<Choice> choices_;
};

}  // namespace pf::compiler
