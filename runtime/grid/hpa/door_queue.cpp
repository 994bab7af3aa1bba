#include "runtime/grid/hpa/door_queue.hpp"

namespace pf::rt {

bool DoorQueue::allocate(const pf_allocator& allocator, size_t capacity) {
  used_ = 0;
  return slots_.allocate(allocator, std::bit_ceil(2 * capacity)) &&
         visits_.allocate(allocator, capacity) && open_.allocate(allocator, capacity) && grow();
}

void DoorQueue::clear() {
  for (const Visit& visit : visits_) slots_[visit.slot] = {};
  visits_.clear();
  open_.clear();
  overflowed_ = false;
  generated_ = 0;
}

bool DoorQueue::grow() {
  constexpr size_t kLeastSlots = 1024;
  constexpr size_t kSlotsPerVisit = 4;
  overflowed_ = visits_.full();
  if (overflowed_) return false;
  for (Visit& visit : visits_) {
    if (!visit.closed) visit.cost = slots_[visit.slot].cost;
  }
  used_ = static_cast<uint32_t>(std::min(std::max(size_t{2} * used_, kLeastSlots), slots_.size()));
  shift_ = 64 - std::countr_zero(used_);
  room_ = used_ < slots_.size() ? used_ / kSlotsPerVisit : visits_.capacity();
  std::fill_n(slots_.data(), used_, Slot{});
  for (Vertex index = 0; index < visits_.size(); ++index) {
    Visit& visit = visits_[index];
    visit.slot = slot_of(visit.door);
    slots_[visit.slot] = {visit.door, index, visit.closed ? 0 : visit.cost};
  }
  return true;
}

}  // namespace pf::rt
