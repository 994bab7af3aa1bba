// A commit can make a mesh larger than its queries have room for, and queries never allocate. So
// each query follows its world, and the commit makes the room.
#pragma once

#include <atomic>
#include <cstdint>

namespace pf::rt {

/// The most that one agent's mesh can hold until it grows again.
struct MeshRoom {
  uint32_t vertices = 0, faces = 0, links = 0;
};

class Followers;

/// A member of the list that follows one agent's mesh. It leaves when destroyed or assigned to.
class Follower {
 public:
  /// Any may be null. Those that return false have run out of memory, which undoes the commit.
  struct Calls {
    bool (*reserve)(void* owner, MeshRoom room) = nullptr;
    /// The mesh is as the commit will leave it.
    bool (*repair)(void* owner) = nullptr;
    /// The commit is over. If it was not kept, the mesh is as before, and `repair` may not have
    /// run.
    void (*settle)(void* owner, bool is_kept) = nullptr;
  };

  Follower() = default;
  Follower& operator=(Follower&& /*unused*/) noexcept {
    leave();
    return *this;
  }
  ~Follower() { leave(); }

  /// A `reserve` that calls the owner's own.
  template <class Owner>
  static bool reserve_in(void* owner, MeshRoom room) {
    return static_cast<Owner*>(owner)->reserve(room);
  }

  /// Threads may join and leave at once, but not during a commit.
  void join(Followers& list, Calls calls, void* owner);
  void leave();

 private:
  friend class Followers;

  Followers* list_ = nullptr;
  Follower* next_ = nullptr;
  Calls calls_;
  void* owner_ = nullptr;
};

class Followers {
 public:
  Followers() = default;
  Followers(const Followers&) = delete;
  Followers& operator=(const Followers&) = delete;
  /// A game may destroy a world before its queries.
  ~Followers();

  [[nodiscard]] bool reserve(MeshRoom room);
  [[nodiscard]] bool repair();
  void settle(bool is_kept);

 private:
  friend class Follower;
  class Lock;

  template <class Test>
  bool all(Test test);

  Follower* first_ = nullptr;
  std::atomic<bool> is_locked_ = false;
};

}  // namespace pf::rt
