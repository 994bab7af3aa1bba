// Opens any bytes as an artifact, with their checksums repaired, and queries what opens.
#include <vector>

#include "runtime/base/checksum.hpp"
#include "tests/support/damage.hpp"

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

// Changes to compressed bytes or to the size rarely get past the first checks.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity,
                                          unsigned seed) {
  if (seed % 16 == 0) return LLVMFuzzerMutate(bytes, size, capacity);
  pf::Map map;
  size_t stored = 0;
  if (map.open(bytes, size, {.flags = PF_OPEN_COPY}) == PF_OK &&
      map.write_stored(std::as_writable_bytes(std::span(bytes, capacity)), stored) == PF_OK) {
    size = stored;
  }
  pf::test::mutate_in_place({bytes, size}, seed / 16, LLVMFuzzerMutate);
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  std::vector<uint8_t> artifact(bytes, bytes + size);
  pf::test::repair_checksums(artifact);
  pf::Map map;
  if (map.open(artifact.data(), artifact.size()) == PF_OK) {
    pf::test::ask_everything(map, static_cast<uint32_t>(pf::rt::checksum(bytes, size)));
  }
  return 0;
}
