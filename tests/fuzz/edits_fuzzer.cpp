// Loads any bytes as the saved edits of a fixture's world, with their checksum repaired. A save
// that loads must commit, answer questions, and come back unchanged from another save and load.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <set>
#include <vector>

#include "runtime/base/checksum.hpp"
#include "tests/support/damage.hpp"

namespace {

using Bytes = std::vector<std::byte>;

// The hash of the map follows the magic and the version. The size of the records follows that.
constexpr size_t kHashStart = 8;
constexpr size_t kHeaderBytes = 24;

Bytes saved(const pf::World& world) {
  size_t size = 0;
  world.save({}, size);
  Bytes bytes(size);
  if (world.save(bytes, size) != PF_OK) std::abort();
  return bytes;
}

struct Fixture {
  pf::Map map;
  Bytes empty_save;
};

const std::vector<Fixture>& fixtures() {
  static const std::vector<Fixture> all = [] {
    namespace fs = std::filesystem;
    std::vector<Fixture> found;
    for (const fs::path& file :
         std::set<fs::path>(fs::recursive_directory_iterator(PF_TESTS "/fixtures"), {})) {
      pf::Map map;
      pf::World world;
      if (map.open(file.c_str()) == PF_OK && world.create(map) == PF_OK)
        found.push_back({std::move(map), saved(world)});
    }
    return found;
  }();
  return all;
}

const Fixture* fixture_of(const Bytes& save) {
  if (save.size() < kHeaderBytes) return nullptr;
  const auto found = std::ranges::find_if(fixtures(), [&](const Fixture& fixture) {
    return std::memcmp(&fixture.empty_save[kHashStart], &save[kHashStart], sizeof(uint64_t)) == 0;
  });
  return found == fixtures().end() ? nullptr : &*found;
}

Bytes repaired(const uint8_t* bytes, size_t size) {
  const auto given = std::as_bytes(std::span(bytes, size));
  Bytes save(given.begin(), given.end());
  if (size < kHeaderBytes + sizeof(uint64_t)) return save;
  const uint64_t sum = pf::rt::checksum(bytes, size - sizeof sum);
  std::memcpy(&save[size - sizeof sum], &sum, sizeof sum);
  return save;
}

bool restore(pf::World& world, const pf::Map& map, const Bytes& save) {
  if (world.create(map) != PF_OK) std::abort();
  if (world.load(save) != PF_OK) return false;
  if (world.commit() != PF_OK) std::abort();
  return true;
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

// A new record needs its counts changed too, so some mutations are edits, made through the API.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity,
                                          unsigned seed) {
  if (seed % 8 == 1) return LLVMFuzzerMutate(bytes, size, capacity);
  if (seed % 8 != 0) {
    pf::test::mutate_in_place({bytes, size}, seed / 8, LLVMFuzzerMutate);
    return size;
  }
  const Bytes save = repaired(bytes, size);
  const Fixture* own = fixture_of(save);
  const pf::Map& map =
      own != nullptr && seed % 64 != 0 ? own->map : fixtures()[seed / 64 % fixtures().size()].map;
  pf::World world;
  restore(world, map, save);
  pf::test::edit_at_random(map, world, seed);
  if (world.commit() != PF_OK) std::abort();
  size_t written = 0;
  return world.save(std::as_writable_bytes(std::span(bytes, capacity)), written) == PF_OK ? written
                                                                                          : size;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const Bytes save = repaired(bytes, size);
  const Fixture* own = fixture_of(save);
  const Fixture& fixture = own != nullptr ? *own : fixtures().back();
  pf::World world;
  if (!restore(world, fixture.map, save)) {
    // A load that fails stages nothing.
    if (world.commit() != PF_OK || saved(world) != fixture.empty_save) std::abort();
    return 0;
  }
  const Bytes again = saved(world);
  pf::World twin;
  if (!restore(twin, fixture.map, again) || saved(twin) != again) std::abort();
  const auto seed = static_cast<uint32_t>(pf::rt::checksum(bytes, size));
  pf::test::ask_with(fixture.map,
                     {.world = world.get(), .method = seed % 4 == 0 ? PF_HPA : PF_AUTO}, seed);
  return 0;
}
