#pragma once

#include <cstdlib>
#include <functional>

#include "tests/runtime/api/asking.hpp"

namespace pf::test {

/// An allocator that refuses one request, or a run of them, and knows what is still held.
struct Ledger {
  size_t refused_call = SIZE_MAX;
  bool goes_on_refusing = false;
  size_t calls = 0;
  size_t bytes_held = 0;

  pf_allocator allocator() {
    return {[](void* user, size_t bytes) -> void* {
              auto& self = *static_cast<Ledger*>(user);
              const size_t call = self.calls++;
              if (self.goes_on_refusing ? call >= self.refused_call : call == self.refused_call)
                return nullptr;
              self.bytes_held += bytes;
              return std::malloc(bytes);
            },
            [](void* user, void* memory, size_t bytes) {
              static_cast<Ledger*>(user)->bytes_held -= bytes;
              std::free(memory);
            },
            this};
  }
};

inline void refuse_each_allocation(const std::function<Status(Ledger&)>& run) {
  for (size_t call = 0;; ++call) {
    CAPTURE(call);
    Ledger ledger{call};
    const Status status = run(ledger);
    REQUIRE(ledger.bytes_held == 0);
    REQUIRE(status == (ledger.calls > call ? PF_OUT_OF_MEMORY : PF_OK));
    if (status == PF_OK) return;
  }
}

}  // namespace pf::test
