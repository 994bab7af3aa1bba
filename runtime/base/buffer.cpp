#include "runtime/base/buffer.hpp"

#include <cstdlib>

namespace pf::rt {

void* allocate_bytes(const pf_allocator& allocator, size_t bytes) noexcept {
  return allocator.allocate != nullptr ? allocator.allocate(allocator.user, bytes)
                                       : std::malloc(bytes);
}

void release_bytes(const pf_allocator& allocator, void* memory, size_t bytes) noexcept {
  if (memory == nullptr) return;
  if (allocator.allocate == nullptr) {
    std::free(memory);
  } else if (allocator.release != nullptr) {
    allocator.release(allocator.user, memory, bytes);
  }
}

}  // namespace pf::rt
