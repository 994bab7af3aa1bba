#pragma once

#include <cstddef>
#include <cstdint>

namespace pf::rt {

/// XXH3, 64 bits. Passing one checksum as the next one's seed chains them.
uint64_t checksum(const void* bytes, size_t size, uint64_t seed = 0);

}  // namespace pf::rt
