#pragma once

#include "runtime/base/buffer.hpp"

namespace pf::rt {

/// A list that allocates as it grows, for building and editing. Failing to leaves it unchanged.
template <class T>
class GrowingList {
 public:
  GrowingList() = default;
  explicit GrowingList(const pf_allocator& allocator) : allocator_(allocator) {}

  /// New values are uninitialised. Never allocates for a size that the list has had before.
  [[nodiscard]] bool resize(size_t size) {
    if (size > items_.size()) {
      Buffer<T> larger;
      if (!larger.allocate(allocator_, std::max(size, 2 * items_.size()))) return false;
      std::copy_n(items_.data(), size_, larger.data());
      items_ = std::move(larger);
    }
    size_ = size;
    return true;
  }
  [[nodiscard]] bool assign(size_t size, const T& value) {
    if (!resize(size)) return false;
    std::fill(begin(), end(), value);
    return true;
  }
  [[nodiscard]] bool push(const T& item) {
    if (!resize(size_ + 1)) return false;
    items_[size_ - 1] = item;
    return true;
  }
  void truncate(size_t size) { size_ = std::min(size_, size); }
  void clear() { size_ = 0; }

  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T* data() { return items_.data(); }
  const T* data() const { return items_.data(); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  pf_allocator allocator_{};
  Buffer<T> items_;
  size_t size_ = 0;
};

}  // namespace pf::rt
