#include "runtime/mesh/world/followers.hpp"

namespace pf::rt {

// It is held for a few instructions, and a spin lock needs no threading library.
class Followers::Lock {
 public:
  explicit Lock(Followers& list) : list_(list) {
    while (list_.is_locked_.exchange(true, std::memory_order_acquire)) continue;
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { list_.is_locked_.store(false, std::memory_order_release); }

 private:
  Followers& list_;
};

void Follower::join(Followers& list, Calls calls, void* owner) {
  leave();
  const Followers::Lock lock(list);
  list_ = &list;
  calls_ = calls;
  owner_ = owner;
  next_ = list.first_;
  list.first_ = this;
}

void Follower::leave() {
  if (list_ == nullptr) return;
  const Followers::Lock lock(*list_);
  Follower** link = &list_->first_;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  list_ = nullptr;
}

Followers::~Followers() {
  while (first_ != nullptr) first_->leave();
}

template <class Test>
bool Followers::all(Test test) {
  const Lock lock(*this);
  for (Follower* follower = first_; follower != nullptr; follower = follower->next_) {
    if (!test(follower->calls_, follower->owner_)) return false;
  }
  return true;
}

bool Followers::reserve(MeshRoom room) {
  return all([&](const Follower::Calls& calls, void* owner) {
    return calls.reserve == nullptr || calls.reserve(owner, room);
  });
}

bool Followers::repair() {
  return all([](const Follower::Calls& calls, void* owner) {
    return calls.repair == nullptr || calls.repair(owner);
  });
}

void Followers::settle(bool is_kept) {
  all([&](const Follower::Calls& calls, void* owner) {
    if (calls.settle != nullptr) calls.settle(owner, is_kept);
    return true;
  });
}

}  // namespace pf::rt
