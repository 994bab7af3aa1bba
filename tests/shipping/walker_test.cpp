#include "docs/examples/walker.hpp"

#include <doctest/doctest.h>

#include <utility>

#include "pf/compiler/compile.hpp"

namespace pf::test {
namespace {

using walking::Vec3;

struct Courtyard {
  Courtyard() {
    compiler::BuildOptions options{.bake = compiler::BakeOptions{}};
    options.import.excluded = {"Door"};
    const char* file = PF_TEST_MAPS "/../../docs/examples/scene/courtyard.gltf";
    bytes = compile(compiler::import_source(file, options), options).bytes;
    REQUIRE(map.open(bytes) == PF_OK);
    REQUIRE(query.create(map) == PF_OK);
    REQUIRE(spawn(nav, walker, {1, 0.5F, 10}));
  }

  // Returns where the walk ends.
  Vec3 walk() {
    Vec3 at = walking::Nav::vector(walker.feet);
    for (int frame = 0; frame < 5000 && walker.next < walker.count; ++frame) {
      const Vec3 before = std::exchange(at, update(nav, walker, 0.03F));
      REQUIRE(std::hypot(at.x - before.x, at.z - before.z) < 0.031);
      REQUIRE(std::abs(at.y - before.y) < 0.4);
    }
    CHECK(walker.next == walker.count);
    return at;
  }

  std::vector<uint8_t> bytes;
  Map map;
  Query query;
  walking::Nav nav{query};
  walking::Walker walker;
};

TEST_CASE_FIXTURE(Courtyard, "the manual's agent walks through the door and up to the balcony") {
  REQUIRE(send(nav, walker, {12, 3, 2}));
  const Vec3 end = walk();
  CHECK(std::hypot(end.x - 12, end.z - 2) < 1e-4);
  CHECK(std::abs(end.y - 3) < 0.1);

  for (uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    const Vec3 from = walking::Nav::vector(walker.feet);
    REQUIRE(wander(query, walker, seed));
    const Vec3 to = walk();
    CHECK(std::hypot(to.x - from.x, to.z - from.z) <= 5.001);
    CHECK(std::abs(to.y - walker.waypoints[walker.count - 1].y) < 1e-3);
  }
}

TEST_CASE_FIXTURE(Courtyard, "the manual's debug drawing outlines the ground") {
  // Walls form closed loops, so their directions add up to nothing.
  double sum_x = 0;
  double length = 0;
  walking::draw_walls(query, [&](Vec3 from, Vec3 to) {
    sum_x += to.x - from.x;
    length += std::hypot(to.x - from.x, to.z - from.z);
  });
  CHECK(std::abs(sum_x) < 1e-3);
  CHECK(length > 4 * 19);
}

}  // namespace
}  // namespace pf::test
