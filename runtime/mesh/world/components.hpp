// Keeps each face's `component` right as faces come and go, so that reachability takes no search.
//
// Floods start from every changed face and its neighbours, take turns, and unite where they meet.
// They stop once the old numbers on their frontiers pair off with them, one to one: the ground
// beyond is then numbered rightly as it is. So a change costs the loop round it, or the smaller of
// two parts that it splits or joins (Even and Shiloach, "An on-line edge-deletion problem", 1981).
#pragma once

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/mesh/world/mesh_copy.hpp"

namespace pf::rt {

class Components {
 public:
  /// `mesh` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, MeshCopy& mesh);
  [[nodiscard]] bool reserve(MeshRoom room);

  /// Takes an open face that has changed, or that lies beside one that has.
  void add_seed(uint32_t face);
  void repair();

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  bool frontier_agrees(size_t first, DisjointSets& floods);

  MeshCopy* mesh_ = nullptr;
  Follower follower_;
  uint32_t next_number_ = 0;
  GrowingList<uint32_t>
      flood_of_;  ///< By face: the seed that reached it, by its place in `queue_`.
  GrowingList<uint32_t> queue_;
  GrowingList<uint32_t> parents_, number_of_;  ///< By seed.
  GrowingList<uint32_t> numbers_;              ///< Those on the frontier.
};

}  // namespace pf::rt
