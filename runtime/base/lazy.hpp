#pragma once

#include <atomic>
#include <thread>

#include "runtime/base/buffer.hpp"

namespace pf::rt {

/// An index that is built when a query first asks for it, since many never do. It is safe for
/// threads that create queries at once.
template <class T>
class Lazy {
 public:
  pf_allocator allocator{};

  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { destroy_object(built_); }

  /// Null if memory ran out. Every call passes the same arguments for `T::create`.
  template <class... Arguments>
  const T* get(const Arguments&... arguments) const {
    // A mutex would make C programs link the C++ library.
    while (building_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
    if (built_ == nullptr) {
      create_object(allocator, &built_,
                    [&](T& made) { return made.create(arguments...) ? PF_OK : PF_OUT_OF_MEMORY; });
    }
    const T* built = built_;
    building_.clear(std::memory_order_release);
    return built;
  }
  /// Only while no other thread may be creating a query.
  T* if_built() const { return built_; }

 private:
  mutable std::atomic_flag building_;
  mutable T* built_ = nullptr;
};

}  // namespace pf::rt
