#pragma once

#include <atomic>

#include "compiler/index/grid_labels/block_anchors.hpp"
#include "compiler/index/labels/region_labels.hpp"

namespace pf::compiler {

/// Merges the labels of a block's anchors into one, working on its 64 cells at once. `Lane` is an
/// unsigned type that holds four times any cost from a cell to a hub.
template <class Lane>
class BlockMerger {
 public:
  /// Raises `reaches`, by hub, to cover each cell that needs the hub.
  BlockMerger(const rt::GridView& grid, const rt::Subgoals& subgoals, const HubLabels& labels,
              std::vector<std::atomic<Cost>>& reaches);

  RegionLabel merge(Side side, uint32_t block, const BlockAnchors& anchors);

 private:
  struct alignas(64) Lanes : std::array<Lane, 64> {};
  /// One anchor's way to a hub.
  struct Offer {
    uint32_t anchor;
    uint32_t node;
    Lane cost;
  };
  struct Choice {
    RegionEntry entry;
    uint64_t needs;    ///< The cells that rely on it.
    uint64_t allowed;  ///< The cells that see its anchor.
  };
  static constexpr Lane kFar = std::numeric_limits<Lane>::max() / 2;

  void measure_anchors(uint32_t block, const BlockAnchors& anchors);
  void collect_offers(Side side, const BlockAnchors& anchors);
  uint64_t cells_that_need(Side side, uint32_t slot);
  void choose_anchors(uint32_t slot, uint64_t needs, const BlockAnchors& anchors);
  RegionLabel share_views();

  const rt::GridView& grid_;
  const rt::Subgoals& subgoals_;
  const HubLabels& labels_;
  std::vector<std::atomic<Cost>>& reaches_;

  std::vector<Lanes> anchor_costs_;
  std::vector<uint32_t> slots_;   ///< By hub: one more than its place in `hubs_`, or zero.
  std::vector<uint32_t> hubs_;    ///< Those that some anchor has, most important first.
  Lists<Offer> offers_;           ///< By slot.
  std::vector<Lanes> hub_costs_;  ///< By slot.
  std::vector<uint64_t> best_for_;
  std::vector<Choice> choices_;
};

}  // namespace pf::compiler
