// Shared by the artifact fuzzer and the quick tests of damaged artifacts.
#pragma once

#include <span>

#include "pf/pf.hpp"

namespace pf::test {

/// Makes a stored artifact's checksums fit its bytes, so that opening reaches the deeper checks.
void repair_checksums(std::span<uint8_t> artifact);

/// Asks every kind of question with every method, with and without edits. Returns how many paths
/// were found; the point is that it returns.
size_t ask_everything(const Map& map, uint32_t seed);

}  // namespace pf::test
