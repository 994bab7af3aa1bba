#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "pf/pf.h"

namespace pf::rt {

/// Memory from `allocator`, or from malloc if that is zeroed. Null on failure.
void* allocate_bytes(const pf_allocator& allocator, size_t bytes) noexcept;
void release_bytes(const pf_allocator& allocator, void* memory, size_t bytes) noexcept;

/// Constructs an object that keeps its own `allocator`. Null on failure.
template <class T>
T* create_object(const pf_allocator& allocator) {
  static_assert(alignof(T) <= 8);
  void* memory = allocate_bytes(allocator, sizeof(T));
  if (memory == nullptr) return nullptr;
  T* object = new (memory) T();
  object->allocator = allocator;
  return object;
}

template <class T>
void destroy_object(T* object) {
  if (object == nullptr) return;
  const pf_allocator allocator = object->allocator;
  object->~T();
  release_bytes(allocator, object, sizeof(T));
}

/// Gives the caller an object that `initialise` has accepted, or else the reason and null.
template <class T, class Initialise>
pf_status create_object(const pf_allocator& allocator, T** out, Initialise initialise) {
  if (out == nullptr) return PF_BAD_ARGUMENT;
  *out = create_object<T>(allocator);
  const pf_status status = *out != nullptr ? initialise(**out) : PF_OUT_OF_MEMORY;
  if (status != PF_OK) destroy_object(std::exchange(*out, nullptr));
  return status;
}

/// An owned array of plain values. Failing to allocate is a result, not an exception.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);

 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  // Neither this nor allocating is inlined: a query holds dozens, and games pay for the code.
  [[gnu::noinline]] ~Buffer() { release_bytes(allocator_, data_, size_ * sizeof(T)); }

  /// Replaces the contents with `size` uninitialised values.
  [[nodiscard, gnu::noinline]] bool allocate(const pf_allocator& allocator, size_t size) {
    *this = Buffer();
    if (size == 0) return true;
    if (size > SIZE_MAX / sizeof(T)) return false;
    data_ = static_cast<T*>(allocate_bytes(allocator, size * sizeof(T)));
    if (data_ == nullptr) return false;
    allocator_ = allocator;
    size_ = size;
    return true;
  }

  [[nodiscard, gnu::noinline]] bool allocate(const pf_allocator& allocator, size_t size,
                                             const T& value) {
    if (!allocate(allocator, size)) return false;
    std::fill_n(data_, size, value);
    return true;
  }

  T& operator[](size_t index) {
    assert(index < size_);
    return data_[index];
  }
  const T& operator[](size_t index) const {
    assert(index < size_);
    return data_[index];
  }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  pf_allocator allocator_{};
  T* data_ = nullptr;
  size_t size_ = 0;
};

/// A list whose capacity is fixed when it is allocated.
template <class T>
class List {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t capacity) {
    size_ = 0;
    return items_.allocate(allocator, capacity);
  }

  /// If it has less room than that, it is emptied and given more. A failure leaves it as it was.
  [[nodiscard]] bool reserve(const pf_allocator& allocator, size_t least) {
    if (least <= capacity()) return true;
    List larger;
    if (!larger.allocate(allocator, least)) return false;
    *this = std::move(larger);
    return true;
  }

  /// The caller has shown that there is room.
  void push(const T& item) { items_[size_++] = item; }
  [[nodiscard]] bool try_push(const T& item) {
    if (full()) return false;
    push(item);
    return true;
  }
  T pop() { return items_[--size_]; }
  void clear() { size_ = 0; }
  void resize(size_t size) {
    assert(size <= capacity());
    size_ = size;
  }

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
  bool full() const { return size_ == capacity(); }

 private:
  Buffer<T> items_;
  size_t size_ = 0;
};

}  // namespace pf::rt
