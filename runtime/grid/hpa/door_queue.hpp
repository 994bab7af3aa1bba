#pragma once

#include <bit>

#include "runtime/base/node_heap.hpp"
#include "runtime/grid/hpa/hpa_view.hpp"

namespace pf::rt {

/// The open and closed doors of one search. Doors are few and far apart, so an array by cell would
/// miss the cache; this hash table uses only as much of its memory as searches have needed.
class DoorQueue {
 public:
  struct Visit {
    DoorKey door;
    uint32_t slot;
    Vertex parent;
    uint8_t arrival;
    bool closed;
    Cost cost;  ///< Sure only once it is closed.
  };

  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t capacity);
  void clear();

  /// False only if `offer` would change nothing. It does not branch.
  bool may_improve(DoorKey door, Cost cost) const {
    const Slot& slot = slots_[first_slot(door)];
    return (static_cast<int>(slot.door != door) | static_cast<int>(cost < slot.cost)) != 0;
  }

  /// Takes a way to `door` if it is open and has none as cheap.
  void offer(DoorKey door, Cost cost, Cost estimate, Vertex parent, uint8_t arrival) {
    Slot* slot = &slots_[slot_of(door)];
    if (slot->door != door) {
      slot = add(door, slot);
      if (slot == nullptr) return;
    } else if (slot->cost <= cost) {
      return;
    }
    slot->cost = cost;
    visits_[slot->visit].parent = parent;
    visits_[slot->visit].arrival = arrival;
    open_.push_or_lower(slot->visit, cost + estimate);
    ++generated_;
  }

  /// Closes the most promising door for good.
  Vertex pop() {
    const Vertex visit = open_.pop().node;
    visits_[visit].cost = std::exchange(slots_[visits_[visit].slot].cost, 0);
    visits_[visit].closed = true;
    return visit;
  }

  const Visit& operator[](Vertex visit) const { return visits_[visit]; }
  bool empty() const { return open_.empty(); }
  /// Whether a door has been dropped for want of room.
  bool overflowed() const { return overflowed_; }
  uint64_t generated() const { return generated_; }

 private:
  static constexpr DoorKey kNoDoor = UINT32_MAX;
  struct Slot {
    DoorKey door = kNoDoor;
    Vertex visit = 0;
    Cost cost = 0;  ///< Zero once closed, which no offer beats.
  };

  uint32_t first_slot(DoorKey door) const {
    return static_cast<uint32_t>((door * uint64_t{0x9E3779B97F4A7C15}) >> shift_);
  }
  uint32_t slot_of(DoorKey door) const {
    uint32_t slot = first_slot(door);
    while (slots_[slot].door != door && slots_[slot].door != kNoDoor)
      slot = (slot + 1) & (used_ - 1);
    return slot;
  }
  Slot* add(DoorKey door, Slot* slot) {
    if (visits_.size() == room_) [[unlikely]] {
      if (!grow()) return nullptr;
      slot = &slots_[slot_of(door)];
    }
    *slot = {door, static_cast<Vertex>(visits_.size())};
    visits_.push({door, static_cast<uint32_t>(slot - slots_.data())});
    return slot;
  }
  bool grow();

  Buffer<Slot> slots_;
  List<Visit> visits_;
  NodeHeap open_;
  uint32_t used_ = 0;  ///< How many slots are in use: a power of two.
  int shift_ = 0;
  size_t room_ = 0;  ///< How many visits those are meant for.
  bool overflowed_ = false;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
