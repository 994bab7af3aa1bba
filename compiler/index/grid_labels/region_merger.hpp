// Makes one label for a region of 8x8 cells, so that a query reads one label and never looks for
// the vertices that its cell sees.
//
// It collects the hubs in the labels of the region's anchors, but for the branches of a label that
// no cell's best path starts along. It then works out every cell's cost to each hub, with one
// vector lane for each cell. A cell needs a hub only if no more important hub lies on a best path
// to it. The cells that need a hub are then covered by as few anchors as a greedy choice finds.
// Each chosen anchor becomes an entry, with a visibility mask of the cells that may use it.
#pragma once

#include <atomic>

#include "compiler/index/grid_labels/label_branches.hpp"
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

  /// `branches` are those of the same side.
  RegionLabel merge(Side side, LabelBranches& branches, uint32_t region,
                    const RegionAnchors& anchors);

 private:
  struct alignas(64) Lanes : std::array<Lane, 64> {};
  /// An entry of one anchor's label: that anchor's cost to a hub.
  struct Offer {
    uint32_t anchor;
    uint32_t node;
    Lane cost;
  };
  /// A branch of an anchor's label that some cell may need.
  struct Taken {
    uint32_t anchor;
    std::span<const LabelEntry> entries;
  };
  struct Choice {
    RegionEntry entry;
    uint64_t needs;    ///< The cells that need this entry.
    uint64_t allowed;  ///< The cells that see its anchor.
  };
  static constexpr Lane kFar = std::numeric_limits<Lane>::max() / 2;

  void measure_anchors(uint32_t region, const RegionAnchors& anchors);
  void price_next_vertices(LabelBranches& branches, const RegionAnchors& anchors);
  void take_branches(const RegionAnchors& anchors);
  void collect_offers();
  uint64_t cells_that_need(Side side, uint32_t slot);
  void choose_anchors(uint32_t slot, uint64_t needs, const RegionAnchors& anchors);
  RegionLabel share_masks();

  const rt::GridView& grid_;
  const rt::Subgoals& subgoals_;
  const HubLabels& labels_;
  std::vector<std::atomic<Cost>>& radii_;

  std::vector<Lanes> anchor_costs_;
  std::vector<const LabelBranches::Grouped*> anchor_labels_;
  /// The anchors, and then the other vertices that their branches lead to.
  std::vector<Vertex> near_;
  std::vector<uint32_t> near_places_;  ///< For each vertex, its index in `near_`, or kNoVertex.
  std::vector<Lanes> near_costs_;      ///< Every cell's cost to those, by the best way known.
  std::vector<Taken> taken_;
  /// For each hub, one more than its slot, which is its index in `hubs_`; or zero if it has none.
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> hubs_;    ///< The hubs in any anchor's label, most important first.
  Lists<Offer> offers_;           ///< For each slot, the anchors that have its hub.
  std::vector<Lanes> hub_costs_;  ///< For each slot, every cell's cost to its hub.
  std::vector<uint64_t> best_for_;
  std::vector<Choice> choices_;
  uint64_t work_ = 0;
};

}  // namespace pf::compiler
