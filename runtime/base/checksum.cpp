#include "runtime/base/checksum.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace pf::rt {

uint64_t checksum(const void* bytes, size_t size, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

}  // namespace pf::rt
