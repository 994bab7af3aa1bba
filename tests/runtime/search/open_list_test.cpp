#include "runtime/core/search/open_list.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "compiler/base/random.hpp"

namespace pf::test {

using rt::Cost;
using rt::kNoCost;

TEST_CASE("the open list pops a least key, however keys rise, fall and repeat") {
  constexpr size_t kNodes = 50;
  rt::OpenList open;
  REQUIRE(open.allocate({}, kNodes));
  for (uint32_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    compiler::Random random(seed);
    open.reset(Cost{1} << (seed % 23));
    std::vector<Cost> keys(kNodes, kNoCost);
    std::vector<bool> popped(kNodes);
    Cost floor = 1 << 20;
    for (int round = 0; round < 40; ++round) {
      // Long falling series leave more outdated items than there is room for.
      const rt::Vertex node = random.below(kNodes);
      Cost key = floor + random.below(Cost{1} << (seed % 19));
      for (int left = random.between(1, 60); left > 0 && !popped[node]; --left) {
        key -= random.below(3);
        if (key < keys[node]) open.push(keys[node] = key, node);
      }
      while (round % 3 == 0 && !open.empty()) {
        const rt::OpenList::Item item = open.pop();
        if (popped[item.node]) continue;
        REQUIRE(item.key == std::ranges::min(keys));
        REQUIRE(item.key == std::exchange(keys[item.node], kNoCost));
        popped[item.node] = true;
        floor = item.key;
        break;
      }
      if (open.empty()) REQUIRE(std::ranges::min(keys) == kNoCost);
    }
  }
}

}  // namespace pf::test
