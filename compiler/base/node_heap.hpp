#pragma once

#include <new>

#include "runtime/base/node_heap.hpp"

namespace pf::compiler {

/// Turns the result of one of the runtime's allocations into an exception.
inline void require_memory(bool allocated) {
  if (!allocated) throw std::bad_alloc();
}

struct NodeHeap : rt::NodeHeap {
  explicit NodeHeap(size_t node_count) { require_memory(allocate({}, node_count)); }
};

}  // namespace pf::compiler
