#pragma once

#include <memory>

#include "runtime/base/buffer.hpp"

namespace pf::rt {

/// An owned array of objects that have destructors, which a Buffer cannot hold. They never move.
template <class T>
class Objects {
  static_assert(alignof(T) <= 8);

 public:
  Objects() = default;
  Objects(Objects&& other) noexcept { *this = std::move(other); }
  Objects& operator=(Objects&& other) noexcept {
    bytes_ = std::move(other.bytes_);
    std::swap(items_, other.items_);
    return *this;
  }
  ~Objects() { std::ranges::destroy(items_); }

  /// Call it once.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t size) {
    if (!bytes_.allocate(allocator, size * sizeof(T))) return false;
    items_ = {reinterpret_cast<T*>(bytes_.data()), size};
    std::ranges::uninitialized_value_construct(items_);
    return true;
  }

  T& operator[](size_t index) const { return items_[index]; }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  T* data() const { return items_.data(); }
  size_t size() const { return items_.size(); }

 private:
  Buffer<std::byte> bytes_;
  std::span<T> items_;
};

}  // namespace pf::rt
