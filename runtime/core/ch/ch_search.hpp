// Answers a query from a contraction hierarchy (ch). Every vertex has a rank, and shortcuts stand
// for the paths through lower vertices, so some best path only climbs to one peak and then only
// comes down. The query searches upwards from both ends, and takes the vertex where the two costs
// have the least sum. Each shortcut on that path is then unpacked into its two halves, and those
// into theirs.
//
// There are two searches. A sweep visits vertices in order of rank and needs no heap. The guided
// search, in guided_search.hpp, is A* from both ends, with the bounds of landmarks.hpp, and wins
// where the ch is dense. Both skip, or "stall", a vertex that is cheaper to come down to than to
// climb to. This follows Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies".
// docs/ch.md has the whole method.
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

  /// `ch` must outlive this. `has_close_heuristic` says that the straight line is a close
  /// bound on the cost of a path; a dense ch is then searched by A* under either name, as is any
  /// that has landmarks.
  [[nodiscard]] bool allocate(const QueryOptions& options, const ContractionHierarchy& ch,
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

  const ContractionHierarchy* ch_ = nullptr;
  bool always_guided_ = false;
  bool guided_ = false;
  std::array<Buffer<Cost>, 2> costs_;  ///< kNoCost between searches.
  /// For each rank, the rank and the arc that the search came from.
  std::array<Buffer<uint64_t>, 2> arrivals_;
  RankQueue queue_;
  List<Rank> reached_;  ///< The ranks that the forward sweep gave a cost, to be cleared.
  Tournament open_;
  Buffer<Slot> slots_;
  std::array<Buffer<uint32_t>, 2> slot_of_;  ///< For each rank that has a cost, its slot.
  Buffer<uint32_t> gains_;                   ///< The arcs of one rank that lower their head's cost.
  List<Leg> legs_;
  Rank peak_ = 0;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
