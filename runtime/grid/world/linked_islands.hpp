#pragma once

#include "runtime/core/reach.hpp"
#include "runtime/grid/links.hpp"
#include "runtime/grid/world/region_tree.hpp"

namespace pf::rt {

/// Which islands the usable links join. It counts the links between each two islands, and works out
/// the groups again only when a pair gains its first link or loses its last.
class LinkedIslands {
 public:
  /// Both must outlive this.
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& grid,
                            const RegionTree& regions);

  /// Looks again at one link, or at all that end in `cells`. Follow them with `settle`.
  void update(uint32_t slot);
  void update(const Rectangle& cells);
  void settle();

  Reach between(uint64_t from_island, uint64_t to_island) const;

 private:
  /// The islands at a link's ends. They are equal if it joins none.
  using Ends = std::array<uint64_t, 2>;
  struct Pair {
    Ends ends;
    uint32_t link_count;
  };

  Pair* find(const Ends& ends);
  void list_pairs();
  /// `islands_.size()` if no link joins `island` to another.
  uint32_t position_of(uint64_t island) const;

  const GridView* grid_ = nullptr;
  const RegionTree* regions_ = nullptr;
  List<Ends> ends_;   ///< By slot.
  List<Pair> pairs_;  ///< In order.
  bool pairs_changed_ = false;
  List<uint64_t> islands_;    ///< In order.
  List<uint32_t> both_ways_;  ///< For each of those, the first that links join it to both ways.
  List<uint32_t> any_way_;    ///< Likewise for all links, whichever way they point.
};

}  // namespace pf::rt
