#pragma once

#include <array>

#include "runtime/base/hub_cost.hpp"
#include "runtime/base/node_heap.hpp"
#include "runtime/hierarchy/rank_queue.hpp"

namespace pf::rt {

/// Upward searches from many sources and many targets, for any kind of map.
class HierarchySearch {
 public:
  using Anchors = std::span<const Anchor>;

  /// Never above the cost from `vertex` to the goal (forward), or from the start to it (backward).
  struct Estimate {
    Cost (*call)(const void* context, Side side, Vertex vertex);
    const void* context;
  };

  /// `hierarchy` must outlive this. Only a `guided` search may call `find_guided`.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const Hierarchy& hierarchy,
                              bool guided);

  /// The least cost from a source to a target if that is below `bound`, else `bound`.
  Cost find(Anchors sources, Anchors targets, Cost bound);
  Cost find_guided(Anchors sources, Anchors targets, Cost bound, Estimate estimate);

  /// The vertices of the path that the last search found. False if `path` is too short.
  [[nodiscard]] bool unpack(List<Vertex>& path);

  /// Lists the ranks where a path from (or to) the anchors may peak. `hubs` has room for all.
  void list_hubs(Side side, Anchors anchors, List<HubCost>& hubs);

  /// Of the last search.
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

 private:
  /// Half of a shortcut that is still to be unpacked, and the vertex where it ends.
  struct Leg {
    uint32_t arc;
    bool upward;
    Vertex end;
  };
  static constexpr uint64_t kFromAnchor = UINT64_MAX;
  static uint64_t arrival(Rank tail, uint32_t arc) { return uint64_t{tail} << 32 | arc; }

  void seed(Side side, Anchors anchors);
  template <class Visit>
  void sweep(Side side, Anchors anchors, Visit visit);
  void climb_guided(Side side, Rank rank, Estimate estimate);
  bool unpack_leg(Leg leg, List<Vertex>& path);

  const Hierarchy* hierarchy_ = nullptr;
  std::array<Buffer<Cost>, 2> costs_;  ///< kNoCost between searches.
  std::array<Buffer<uint64_t>, 2> arrivals_;
  RankQueue queue_;
  std::array<NodeHeap, 2> heaps_;
  List<Rank> reached_;  ///< By the forward sweep.
  List<Leg> legs_;
  Rank peak_ = 0;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
