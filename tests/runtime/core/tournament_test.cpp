#include "runtime/core/ch/tournament.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "compiler/base/random.hpp"

namespace pf::test {

using rt::Cost;
using rt::kNoCost;

TEST_CASE("a tournament gives the least key, and nothing from before it was cleared") {
  constexpr size_t kSlots = 300;
  rt::Tournament open;
  REQUIRE(open.allocate({}, kSlots));
  for (uint32_t seed = 0; seed < 50; ++seed) {
    CAPTURE(seed);
    compiler::Random random(seed);
    std::vector<Cost> keys(1 + random.below(kSlots), kNoCost);
    for (int round = 0; round < 600; ++round) {
      uint32_t slot = random.below(keys.size());
      const Cost key = Cost{random.below(1 << 20)} << (seed % 40);
      if (key < keys[slot]) open.push_or_lower(slot, keys[slot] = key);
      if (round % 3 != 0) continue;
      const Cost least = std::ranges::min(keys);
      const Cost bound = Cost{random.below(1 << 16)} << (seed % 40);
      REQUIRE(open.pop(keys.size(), bound, slot) == (least <= bound));
      if (least <= bound) REQUIRE(std::exchange(keys[slot], kNoCost) == least);
    }
    open.clear(keys.size());
  }
}

TEST_CASE("a tournament never holds back a key that is just below a huge bound") {
  rt::Tournament open;
  REQUIRE(open.allocate({}, 2));
  const Cost bound = (Cost{1} << 60) + 1;
  open.push_or_lower(1, bound - 1);
  uint32_t slot = 0;
  REQUIRE(open.pop(2, bound, slot));
  CHECK(slot == 1);
}

}  // namespace pf::test
