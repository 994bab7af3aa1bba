#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/bit_grid.hpp"

namespace pf::rt {

/// Cells that a game adds and removes as it plays, such as its trees.
class TargetSet {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t width, int32_t height) {
    if (!words_.allocate(allocator, BitGrid::word_count(width, height), 0)) return false;
    bits_ = {words_.data(), width, height};
    return true;
  }
  /// `cell` lies on the map.
  void assign(Cell cell, bool member) {
    if (bits_.test(cell) == member) return;
    assign_bit(words_.data(), bits_.index(cell), member);
    size_ += member ? 1 : SIZE_MAX;
    ++version_;
  }

  const BitGrid& bits() const { return bits_; }
  size_t size() const { return size_; }
  /// Rises with each change.
  uint64_t version() const { return version_; }

 private:
  Buffer<uint64_t> words_;
  BitGrid bits_;
  size_t size_ = 0;
  uint64_t version_ = 0;
};

}  // namespace pf::rt
