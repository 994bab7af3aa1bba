// Botea, Müller and Schaeffer, "Near optimal hierarchical path-finding" (2004).
#pragma once

#include <bit>
#include <span>

#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/hpa/cluster_layout.hpp"

namespace pf::rt {

inline constexpr int32_t kLeastClusterSize = 2;
inline constexpr int32_t kMostClusterSize = 128;
inline constexpr int32_t kMostHpaLevels = 8;
/// To a cluster. A table between the doors of four clusters then has a 32-bit index.
inline constexpr size_t kMostDoors = 8192;

/// The hierarchy counts in the units of a grid with terrain, even on a uniform one, so that
/// re-costing one cell leaves other clusters as they are.
inline constexpr Cost kFineStraight = kStraight * 2 * kPlain;
inline Cost fine_per_unit(const GridView& grid) { return kFineStraight / grid.cost_scale(); }

/// A cost as 11 bits and a shift. Zero means that there is no way.
inline uint16_t pack_cost(Cost cost) {
  if (cost >= kNoCost) return 0;
  const int shift = std::max(static_cast<int>(std::bit_width(cost)), 11) - 11;
  return shift > 31 ? UINT16_MAX : static_cast<uint16_t>(Cost(shift) << 11 | cost >> shift);
}
inline Cost unpack_cost(uint16_t packed) { return Cost{packed & 0x7FFU} << (packed >> 11); }

/// Sorts cells row by row.
using DoorKey = uint32_t;
inline DoorKey door_key(Cell cell) { return static_cast<DoorKey>(cell.y << 16 | cell.x); }
inline Cell door_cell(DoorKey key) {
  return {static_cast<int32_t>(key & 0xFFFF), static_cast<int32_t>(key >> 16)};
}

/// The words of one cluster: its door count, each door's key, then the packed cost between
/// each pair of doors by the best way that stays within the cluster.
struct Cluster {
  const uint16_t* words;

  static size_t word_count(size_t doors) { return 1 + doors * (2 + doors); }

  size_t door_count() const { return words[0]; }
  DoorKey key(size_t index) const {
    DoorKey key = 0;
    std::memcpy(&key, words + 1 + 2 * index, sizeof key);
    return key;
  }
  Cell door(size_t index) const { return door_cell(key(index)); }
  /// `door_count()` if there is no such door.
  size_t find_door(DoorKey door) const {
    uint32_t before = 0;
    for (size_t index = 0; index < door_count(); ++index) before += key(index) < door ? 1 : 0;
    return before < door_count() && key(before) == door ? before : door_count();
  }
  const uint16_t* costs_from(size_t index) const { return words + 1 + (2 + index) * door_count(); }
};

/// The clusters of a grid at every level. Those of a world replace the baked ones.
struct HpaView {
  ClusterLayout layout;
  std::span<const uint32_t> first_word;  ///< By cluster index, and one past the last.
  std::span<const uint16_t> words;
  /// By cluster index; empty where the baked one holds.
  const std::span<const uint16_t>* replaced = nullptr;

  bool present() const { return layout.levels() > 0; }

  Cluster cluster(ClusterId id) const {
    const uint32_t index = layout.index(id);
    if (replaced != nullptr && !replaced[index].empty()) return {replaced[index].data()};
    return {words.data() + first_word[index]};
  }

  /// For drawing: calls `visit(Rectangle cells, Cluster)` for each cluster of `level`.
  template <class Visit>
  void for_each_cluster(int32_t level, Visit visit) const {
    layout.places(level).for_each([&](Cell place) {
      const ClusterId id{level, place.x, place.y};
      visit(layout.cells(id), cluster(id));
    });
  }
};

}  // namespace pf::rt
