#pragma once

#include <array>

#include "runtime/core/ch/rank_queue.hpp"
#include "runtime/core/ch/tournament.hpp"
#include "runtime/core/hub_cost.hpp"
#include "runtime/core/solver.hpp"

namespace pf::rt {

/// Upward searches from many sources and many targets, for any kind of map.
class ChSearch {
 public:
  using Anchors = std::span<const Anchor>;

  /// `hierarchy` must outlive this. `has_close_heuristic` says that the straight line is a close
  /// bound on the cost of a path; a dense hierarchy is then searched by A* under either name.
  [[nodiscard]] bool allocate(const QueryOptions& options, const ContractionHierarchy& hierarchy,
                              bool has_close_heuristic);
  void use(const MethodTraits& method) { guided_ = always_guided_ || method.guided; }

  /// The least cost from a source to a target if that is below `bound`, else `bound`.
  /// `heuristic(side, vertex)` is never above the cost from `vertex` to the goal (forward), or from
  /// the start to it (backward). Callers include guided_search.hpp.
  template <class Heuristic>
  Cost find(Anchors sources, Anchors targets, Cost bound, Heuristic heuristic) {
    return guided_ ? find_guided(sources, targets, bound, heuristic)
                   : find_by_sweeps(sources, targets, bound);
  }

  /// The same with no heuristic.
  Cost find_by_sweeps(Anchors sources, Anchors targets, Cost bound);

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
  /// A rank that the guided search has reached.
  struct Slot {
    Cost key;
    Rank rank;
    Side side;
  };
  static constexpr uint64_t kFromAnchor = UINT64_MAX;
  static uint64_t arrival(Rank tail, uint32_t arc) { return uint64_t{tail} << 32 | arc; }

  template <class Heuristic>
  Cost find_guided(Anchors sources, Anchors targets, Cost bound, Heuristic heuristic);
  template <class Visit>
  void sweep(Side side, Anchors anchors, Visit visit);
  bool unpack_leg(Leg leg, List<Vertex>& path);

  const ContractionHierarchy* hierarchy_ = nullptr;
  bool always_guided_ = false;
  bool guided_ = false;
  std::array<Buffer<Cost>, 2> costs_;  ///< kNoCost between searches.
  std::array<Buffer<uint64_t>, 2> arrivals_;
  RankQueue queue_;
  List<Rank> reached_;  ///< By the forward sweep.
  Tournament open_;
  Buffer<Slot> slots_;
  std::array<Buffer<uint32_t>, 2> slot_of_;  ///< By rank, where it has a cost.
  Buffer<uint32_t> gains_;                   ///< Room for the arcs of one rank.
  List<Leg> legs_;
  Rank peak_ = 0;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
