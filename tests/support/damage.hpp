// Shared by the fuzzers and the quick tests of damaged artifacts.
#pragma once

#include <algorithm>
#include <span>

#include "pf/pf.hpp"

namespace pf::test {

/// Makes a stored artifact's checksums fit its bytes, so that opening reaches the deeper checks.
void repair_checksums(std::span<uint8_t> artifact);

/// Lets a fuzzer's `mutate` change a few bytes, without moving the others.
template <class Mutate>
void mutate_in_place(std::span<uint8_t> bytes, uint32_t seed, Mutate mutate) {
  const size_t window = std::min<size_t>(bytes.size(), 16);
  if (window > 0) mutate(&bytes[seed % (bytes.size() - window + 1)], window, window);
}

/// Stages a few edits, of any kind that the map takes.
void edit_at_random(const Map& map, World& world, uint32_t seed);

/// Asks every kind of question. Returns how many paths were found; the point is that it returns.
size_t ask_with(const Map& map, const pf_query_options& options, uint32_t seed);
/// Likewise with every method, and for some seeds in an edited world.
size_t ask_everything(const Map& map, uint32_t seed);

}  // namespace pf::test
