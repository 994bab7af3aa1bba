#pragma once

#include "runtime/base/buffer.hpp"

namespace pf::rt {

/// A list that allocates as it grows, for building and editing. Failing to leaves it unchanged.
template <class T>
class GrowingList {
 public:
  GrowingList() = default;
  explicit GrowingList(const pf_allocator& allocator) : allocator_(allocator) {}

  /// Never allocates for a size that the list has had room for before.
  [[nodiscard]] bool reserve(size_t size) { return size <= capacity() || grow(size); }
  /// New values are uninitialised.
  [[nodiscard]] bool resize(size_t size) {
    if (!reserve(size)) return false;
    size_ = size;
    return true;
  }
  /// Adds copies of `value` if the list is shorter than `size`.
  [[nodiscard]] bool extend(size_t size, const T& value) {
    if (!reserve(size)) return false;
    if (size > size_) add_copies(size - size_, value);
    return true;
  }
  [[nodiscard]] bool assign(std::span<const T> items) {
    if (!resize(items.size())) return false;
    std::ranges::copy(items, begin());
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
  /// For these two, the caller has reserved the room.
  void add(const T& item) { items_[size_++] = item; }
  void add_copies(size_t count, const T& item) {
    assert(size_ + count <= capacity());
    std::fill_n(end(), count, item);
    size_ += count;
  }
  T pop() { return items_[--size_]; }
  void truncate(size_t size) { size_ = std::min(size_, size); }
  void clear() { size_ = 0; }

  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }
  T* data() { return items_.data(); }
  const T* data() const { return items_.data(); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  size_t size() const { return size_; }
  size_t capacity() const { return items_.size(); }
  bool empty() const { return size_ == 0; }

 private:
  [[gnu::noinline]] bool grow(size_t size) {
    Buffer<T> larger;
    if (!larger.allocate(allocator_, std::max(size, 2 * items_.size()))) return false;
    std::copy_n(items_.data(), size_, larger.data());
    items_ = std::move(larger);
    return true;
  }

  pf_allocator allocator_{};
  Buffer<T> items_;
  size_t size_ = 0;
};

}  // namespace pf::rt
