#include <doctest/doctest.h>
#include <tbb/global_control.h>

#include "pf/compiler/compile.hpp"
#include "pf/compiler/verify.hpp"
#include "tests/support/grid_oracle.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

using compiler::AnyMap;
using compiler::BuildOptions;
using enum compiler::Index;
using Bytes = std::vector<uint8_t>;

GridMap noise(int32_t side) {
  Random random(side);
  GridMap map{side, side, std::vector<compiler::Terrain>(static_cast<size_t>(side) * side)};
  for (compiler::Terrain& cell : map.terrain) cell = random.below(8) == 0 ? 0 : compiler::kPlain;
  return map;
}

compiler::GraphMap streets(uint32_t count) {
  Random random(count);
  compiler::GraphMap map{count};
  for (uint32_t arc = 0; arc < 3 * count; ++arc)
    map.arcs.push_back(
        {arc / 3, (arc / 3 + count - 9 + random.below(19)) % count, random.below(9)});
  return map;
}

// Between them, they have every kind of section.
std::vector<std::pair<AnyMap, BuildOptions>> samples(int32_t side) {
  GridMap costed = noise(side / 2);
  add_random_terrain(costed, 1);
  const BuildOptions exact{.indexes = std::set{kLabels, kHierarchy}};
  return {{noise(side), {.indexes = std::set{kLabels, kHierarchy, kHpa, kTrees}, .tree_count = 2}},
          {costed, {.agents = {{"tank", 2}}, .links = {{{0, 0}, {3, 3}, 1, true}}}},
          {streets(10 * side), exact},
          {mesh_of(random_tiles(1)), exact}};
}

Map open(const Bytes& bytes) {
  Map map;
  REQUIRE(map.open(bytes.data(), bytes.size(), {.flags = PF_OPEN_COPY}) == PF_OK);
  return map;
}

Bytes stored_form(const Map& map) {
  size_t size = 0;
  REQUIRE(map.write_stored({}, size) == PF_SHORT_BUFFER);
  Bytes bytes(size, 0xAA);
  REQUIRE(map.write_stored(std::as_writable_bytes(std::span(bytes)), size) == PF_OK);
  return bytes;
}

}  // namespace

TEST_CASE("any number of threads gives the same bytes, and they pass verification") {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 8);
  for (auto [map, options] : samples(48)) {
    options.threads = 1;
    const Bytes bytes = compile(map, options).bytes;
    for (const uint32_t threads : {2, 8}) {
      options.threads = threads;
      CHECK(compile(map, options).bytes == bytes);
    }
    const compiler::Verdict verdict = compiler::verify_answers(open(bytes), 50);
    CHECK((verdict.queries >= 50 && verdict.faults.empty()));
  }
}

TEST_CASE("the runtime's stored form of an artifact is what the compiler would have stored") {
  for (auto [map, options] : samples(16)) {
    const Bytes compressed = compile(map, options).bytes;
    options.compress = false;
    const Bytes stored = compile(map, options).bytes;
    CHECK(compressed.size() < stored.size());
    CHECK(stored_form(open(compressed)) == stored);

    Bytes shifted = stored;
    shifted.insert(shifted.begin(), 0);
    Map unaligned;
    REQUIRE(unaligned.open(&shifted[1], stored.size(), {.flags = PF_OPEN_TRUSTED}) == PF_OK);
    CHECK(stored_form(unaligned) == stored);
  }
}

TEST_CASE("a truncated artifact gives a status, as does a flipped bit that changes its content") {
  for (auto [map, options] : samples(12)) {
    for (const bool compress : {true, false}) {
      options.compress = compress;
      Bytes bytes = compile(map, options).bytes;
      const Bytes content = stored_form(open(bytes));
      for (size_t at = 0; at < bytes.size(); at += at < 600 ? 1 : 13) {
        CAPTURE(at);
        Map damaged;
        const Bytes part(bytes.data(), bytes.data() + at);
        const Status cut = damaged.open(part.data(), part.size());
        REQUIRE((cut == PF_TRUNCATED || (cut == PF_NOT_AN_ARTIFACT && at < 8)));
        const auto bit = static_cast<uint8_t>(1 << (at % 7));
        bytes[at] ^= bit;
        if (damaged.open(bytes.data(), bytes.size()) == PF_OK)
          REQUIRE(stored_form(damaged) == content);
        bytes[at] ^= bit;
      }
    }
  }
}

TEST_CASE("labels alone leave out the bit maps that a hierarchy scans") {
  constexpr size_t kSide = 256;
  const GridMap field{kSide, kSide, std::vector(kSide * kSide, compiler::kPlain)};
  const auto size_with = [&](std::set<compiler::Index> indexes) {
    return compile(field, {.indexes = indexes, .compress = false}).bytes.size();
  };
  CHECK(size_with({kLabels, kHierarchy}) - size_with({kLabels}) > 4 * kSide * kSide / 8);
}

TEST_CASE("the default indexes keep within the budget, and are the best that do") {
  const GridMap map = noise(64);
  const size_t bare =
      compile(map, {.indexes = std::set<compiler::Index>{}, .compress = false}).bytes.size();
  constexpr size_t kDirectoryBytes = 1024;
  std::set<int> choices;
  for (uint64_t budget = 500; budget < 4'000'000; budget *= 2) {
    CAPTURE(budget);
    const Bytes bytes = compile(map, {.budget_bytes = budget, .compress = false}).bytes;
    CHECK(bytes.size() <= bare + budget + kDirectoryBytes);
    const Map opened = open(bytes);
    const int choice = opened.supports(PF_LABELS) ? 2 : opened.supports(PF_CH) ? 1 : 0;
    choices.insert(choice);
    CHECK(choice == *choices.rbegin());
  }
  CHECK(choices.size() == 3);
  CHECK(open(compile(map, {.indexes = std::set{kLabels}, .budget_bytes = 1}).bytes)
            .supports(PF_LABELS));
}

}  // namespace pf::test
