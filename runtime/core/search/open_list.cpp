#include "runtime/core/search/open_list.hpp"

#include <tuple>

namespace pf::rt {
namespace {

// A total order, so that every standard library's heap pops alike.
constexpr auto kPopsLater = [](const OpenList::Item& a, const OpenList::Item& b) {
  return a.key != b.key ? a.key > b.key : a.node < b.node;
};

}  // namespace

bool OpenList::allocate(const pf_allocator& allocator, size_t node_count) {
  *this = OpenList();
  const size_t slot_count = 2 * std::min<size_t>(node_count + 1, 16384);
  // The heap's spare room keeps it from dropping repeats often.
  if (!tops_.allocate(allocator, kBuckets, kNone) || !entries_.allocate(allocator, slot_count) ||
      !heap_.allocate(allocator, node_count + node_count / 8 + 8)) {
    return false;
  }
  for (size_t slot = 0; slot < slot_count; ++slot) {
    entries_[slot] = {UINT64_MAX, kNoVertex, static_cast<Slot>((slot + 1) % slot_count)};
  }
  free_ = 1;
  return true;
}

void OpenList::reset(Cost usual_rise) {
  heap_.clear();
  for (; used_words_ != 0; used_words_ &= used_words_ - 1) {
    const size_t word = std::countr_zero(used_words_);
    for (uint64_t used = std::exchange(used_[word], 0); used != 0; used &= used - 1) {
      Slot& top = tops_[word * 64 + std::countr_zero(used)];
      while (top != kNone) release(top);
    }
  }
  turn_ = 0;
  shift_ = static_cast<int>(std::bit_width(usual_rise / (kBuckets - 1)));
}

// The buckets that the wheel would take back must not be holding its greatest keys.
bool OpenList::can_turn_back_to(Cost turn) const {
  return used_words_ == 0 || (first_used_bucket(turn) - turn) % kBuckets >= turn_ - turn;
}

void OpenList::push_slowly(Item item) {
  constexpr int kDeepest = 8;
  const Cost turn = item.key >> shift_;
  if (turn < turn_ && free_ != kNone && can_turn_back_to(turn)) {
    turn_ = turn;
    return push_on_top(turn % kBuckets, item);
  }
  if (turn - turn_ < kBuckets && free_ != kNone) {
    Slot* link = &tops_[turn % kBuckets];
    for (int depth = 0; depth < kDeepest; ++depth) {
      link = &entries_[*link].next;
      if (item.key <= entries_[*link].key) return insert(*link, item);
    }
  }
  if (heap_.full()) drop_repeats_from_heap();
  heap_.push(item);
  std::push_heap(heap_.begin(), heap_.end(), kPopsLater);
}

OpenList::Item OpenList::pop_from_heap() {
  std::pop_heap(heap_.begin(), heap_.end(), kPopsLater);
  const Item least = heap_.pop();
  turn_ = std::max(turn_, least.key >> shift_);
  return least;
}

void OpenList::drop_repeats_from_heap() {
  std::sort(heap_.begin(), heap_.end(), [](const Item& a, const Item& b) {
    return std::tie(a.node, a.key) < std::tie(b.node, b.key);
  });
  const Item* end = std::unique(heap_.begin(), heap_.end(),
                                [](const Item& a, const Item& b) { return a.node == b.node; });
  heap_.resize(static_cast<size_t>(end - heap_.begin()));
  std::make_heap(heap_.begin(), heap_.end(), kPopsLater);
}

}  // namespace pf::rt
