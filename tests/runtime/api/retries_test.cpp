// Plays a game in which memory runs out at each allocation of each call. The call must say so,
// change nothing and leak nothing, and the game must end as one that had memory to spare.
#include <fmt/format.h>

#include <cstring>

#include "runtime/base/checksum.hpp"
#include "tests/runtime/api/ledger.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

using Calls = std::vector<std::function<Status()>>;

/// What every game has. An object that has not been made yet is left out of `state`.
template <class Point>
struct RationedGame {
  pf_allocator allocator{};
  Point start, goal;
  Map map;
  World world, snapshot;
  std::array<Query, 5> queries;
  uint32_t id = 0;

  Status create_query(size_t index, const World& of, Method method, uint32_t agent = 0) {
    return queries[index].create(map, {allocator, of.get(), agent, method});
  }

  auto state() {
    std::pair<std::vector<std::vector<std::byte>>, std::vector<Found<Point>>> seen;
    for (const World* one : {&world, &snapshot}) {
      if (*one) seen.first.push_back(saved(*one));
    }
    for (Query& query : queries) {
      if (query) seen.second.push_back(find(query, start, goal));
    }
    return seen;
  }
};

/// Returns how often the call failed before it had all that it needed.
template <class Game>
size_t refuse_until_done(Game& game, Ledger& ledger, const std::function<Status()>& call) {
  const auto before = game.state();
  size_t most_held = ledger.bytes_held;
  for (size_t allowed = 0, failures = 0;; ++failures) {
    CAPTURE(allowed);
    ledger.refused_call = ledger.calls + allowed;
    const Status status = call();
    const bool was_refused = ledger.calls > std::exchange(ledger.refused_call, SIZE_MAX);
    REQUIRE(status == (was_refused ? PF_OUT_OF_MEMORY : PF_OK));
    if (status == PF_OK) return failures;
    REQUIRE((game.state() == before || !game.fails_cleanly));
    // A call may keep room that it gained, and then its later allocations come sooner.
    allowed = ledger.bytes_held > most_held ? 0 : allowed + 1;
    most_held = std::max(most_held, ledger.bytes_held);
  }
}

template <class Game>
void run_out_at_each_allocation() {
  for (uint32_t round = 0; round < std::min(seeds(2), 2U); ++round) {
    Ledger ledger{.goes_on_refusing = round == 0};
    size_t failures = 0;
    {
      Game plenty{};
      Game game{{ledger.allocator()}};
      const Calls plain_calls = plenty.calls();
      const Calls calls = game.calls();
      for (size_t step = 0; step < calls.size(); ++step) {
        CAPTURE(step);
        REQUIRE(plain_calls[step]() == PF_OK);
        failures += refuse_until_done(game, ledger, calls[step]);
        REQUIRE(game.state() == plenty.state());
      }
    }
    CHECK(failures > 100);
    CHECK(ledger.bytes_held == 0);
  }
}

template <pf_moves kMoves>
struct RationedGrid : RationedGame<Cell> {
  static constexpr int32_t kSide = 40;
  bool fails_cleanly = true;
  Flow flow;
  TargetSet set;
  std::vector<std::byte> save;
  std::vector<uint16_t> patch = std::vector<uint16_t>(size_t{20} * 20, 150);

  Calls calls() {
    start = {1, 1};
    goal = {37, 36};
    static constexpr std::array<pf_grid_agent, 2> kAgents{
        {{"man", 1}, {"cart", kMoves == PF_MOVES_EIGHT ? 2 : 1}}};
    static constexpr std::array<pf_grid_link, 1> kLinks{{{{2, 2}, {9, 9}, 1}}};
    return {
        [&] {
          return map.create_grid(std::vector<uint8_t>(size_t{kSide} * kSide, 1), kSide, kSide,
                                 {allocator, kMoves, 0, nullptr, 1}, kAgents, kLinks);
        },
        [&] { return create_query(0, {}, PF_HPA); },
        [&] { return create_query(1, {}, PF_AUTO); },
        [&] { return queries[1].set_layer({patch.data(), {{10, 10}, 20, 20}}); },
        [&] { return set.create(map, allocator); },
        [&] { return world.create_with(map, {allocator, 8}); },
        [&] { return create_query(2, world, PF_AUTO, 1); },
        [&] { return create_query(3, world, PF_HPA); },
        [&] { return flow.create(map, {allocator, world.get()}); },
        [&] { return flow.set_layer({patch.data(), {{0, 0}, 20, 20}}); },
        [&] { return flow.compute(std::array{goal}); },
        [&] { return world.stamp_cells({{15, 15}, 20, 20}, patch); },
        [&] { return world.set_edge({9, 9}, {10, 9}, PF_EDGE_WALL); },
        [&] { return world.commit(); },
        [&] { return snapshot.create_snapshot(world, allocator); },
        [&] { return create_query(4, snapshot, PF_HPA); },
        [&] { return world.set_edge({1, 1}, {1, 2}, PF_EDGE_ONE_WAY, 0); },
        [&] { return world.add_grid_link({{12, 12}, {30, 33}, 2, 1}, id); },
        [&] { return world.set_cells({{0, 20}, kSide, 1}, PF_TERRAIN_BLOCKED); },
        [&] { return world.commit(); },
        [&] { return flow.advance(); },
        [&] { return snapshot.update_snapshot(); },
        [&] { return save = saved(world), world.remove_grid_link(id); },
        [&] { return world.restore_cells({{0, 0}, kSide, kSide}, 0); },
        [&] { return world.commit(); },
        [&] { return snapshot.update_snapshot(PF_STAGE_ONLY); },
        [&] { return snapshot.commit(); },
        [&] { return world.load(save); },
        [&] { return world.commit(); },
    };
  }
};

// Stripes of grass and mud, on 8 by 8 squares.
const std::vector<uint8_t>& striped_mesh() {
  static const std::vector<uint8_t> bytes = [] {
    std::string text;
    for (int square = 0; square < 64; ++square) {
      text += fmt::format("usemtl {}\n", square / 8 % 3 == 1 ? "mud" : "grass");
      for (const auto& [dx, dy] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}})
        text += fmt::format("v {} {} 0\n", 2 * (square % 8 + dx), 2 * (square / 8 + dy));
      text += "f -4 -3 -2 -1\n";
    }
    return compiler::compile(import_text("stripes.obj", text),
                             {.agents = {{"cat", 0}, {"man", 0.25}}})
        .bytes;
  }();
  return bytes;
}

struct RationedMesh : RationedGame<Position> {
  bool fails_cleanly = true;
  std::vector<std::byte> save;

  Calls calls() {
    start = {0.5, 0.5};
    goal = {15.5, 15};
    Calls all{[&] { return map.open(striped_mesh(), {allocator}); },
              [&] { return create_query(0, {}, PF_HPA); },
              [&] { return world.create(map, allocator); },
              [&] { return create_query(1, world, PF_AUTO, 1); },
              [&] { return create_query(2, world, PF_HPA); },
              [&] { return create_query(3, world, PF_HPA); },
              // The costs hold even if there is no memory for their clusters.
              [&] { return fails_cleanly = false, queries[3].set_area_cost("material:mud", 3); },
              [&] { return fails_cleanly = true, snapshot.create_snapshot(world, allocator); },
              [&] { return create_query(4, snapshot, PF_HPA); },
              [&] { return world.add_mesh_link({{1, 2}, {5, 6}, 1}, id); },
              [&] { return world.set_face(20, false); }};
    for (int count = 0; count < 6; ++count) {
      const Position base{3.0 + 2 * count, 3.3 + 2 * count};
      all.emplace_back([&, base] { return world.add_obstacle({.base = base, .radius = 0.7}, id); });
    }
    all.insert(all.end(), {
                              [&] { return world.commit(); },
                              [&] { return snapshot.update_snapshot(); },
                              [&] { return save = saved(world), world.move_obstacle(0, {9, 4}); },
                              [&] { return world.remove_obstacle(1); },
                              [&] { return world.remove_mesh_link(0); },
                              [&] { return world.commit(); },
                              [&] { return snapshot.update_snapshot(PF_STAGE_ONLY); },
                              [&] { return snapshot.commit(); },
                              [&] { return world.load(save); },
                              [&] { return world.commit(); },
                          });
    return all;
  }
};

}  // namespace

TEST_CASE("a call on a grid that runs out of memory changes nothing, and can be made again") {
  run_out_at_each_allocation<RationedGrid<PF_MOVES_EIGHT>>();
  run_out_at_each_allocation<RationedGrid<PF_MOVES_HEX_ODD_ROWS>>();
}

TEST_CASE("a mesh's world takes no more links than a save can bring back") {
  const Map map = open_bytes(striped_mesh());
  World world = world_for(map);
  uint32_t id = 0;
  while (world.add_mesh_link({{1, 1}, {2, 2}, 1}, id) == PF_OK) continue;
  REQUIRE(id == PF_MAX_MESH_IDS - 1);
  while (id > 0) (void)world.remove_mesh_link(--id);
  REQUIRE(world.commit() == PF_OK);
  std::vector<std::byte> save = saved(world);
  CHECK(world_for(map).load(save) == PF_OK);

  constexpr size_t kFirstRecord = 36;
  constexpr uint32_t kTooLarge = PF_MAX_MESH_IDS;
  std::memcpy(&save[kFirstRecord], &kTooLarge, sizeof kTooLarge);
  const uint64_t sum = rt::checksum(save.data(), save.size() - sizeof sum);
  std::memcpy(&save[save.size() - sizeof sum], &sum, sizeof sum);
  CHECK(world_for(map).load(save) == PF_DAMAGED);
}

TEST_CASE("a call on a mesh that runs out of memory changes nothing, and can be made again") {
  run_out_at_each_allocation<RationedMesh>();
}

}  // namespace pf::test
