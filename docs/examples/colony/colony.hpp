// A small colony game. Settlers chop trees, haul the logs to their village's store, and build huts.
// They keep away from wolves, which make for the nearest village. docs/worlds.md explains it.
#pragma once

#include "land.hpp"

namespace colony {

inline constexpr int32_t kTicksPerSecond = 60;
inline constexpr int32_t kEditsPerTick = 10;

enum class Job : uint8_t { kChop, kHaul, kBuild };

struct Settler {
  pf::Cell at{};
  pf_rectangle store{};
  Job job = Job::kChop;
  pf_rectangle target{};       ///< The tree, the store or the hut.
  std::vector<pf::Cell> path;  ///< From the end back to `at`. Empty while it has none.
  pf::Cell least{}, most{};    ///< The corners of a box round the path.
};

struct Tally {
  int32_t chopped = 0, hauled = 0, built = 0;
  int32_t paths_asked = 0, paths_cut = 0, edits = 0;

  bool operator==(const Tally&) const = default;
};

/// All that the game itself must save.
struct State {
  Land land;
  Dice dice;
  int32_t tick = 0;
  std::vector<Settler> settlers;
  std::vector<pf::Cell> wolves;
  Tally tally;
};

struct SavedGame {
  State state;
  std::vector<std::byte> edits;
};

/// Throws std::runtime_error if a call fails.
class Game {
 public:
  Game(int32_t side, int32_t settler_count, uint64_t seed);

  void tick();
  SavedGame save() const;
  /// Takes a save from any game with the same side and seed.
  void load(const SavedGame& saved);

  const State& state() const { return state_; }
  const pf::World& world() const { return world_; }

 private:
  void index_state();
  pf::Cell any_cell();
  void set_tiles(pf_rectangle cells, Tile tile);
  void grow_and_fell_trees(int32_t count);

  void plan(Settler& settler);
  void step(Settler& settler);
  void work(Settler& settler);
  void choose_hut(Settler& settler);
  void drop_blocked_paths(uint64_t since);

  void add_danger(pf::Cell wolf, int32_t cost);
  void move_wolf(pf::Cell& wolf);

  State state_;
  pf::Map map_;
  pf::World world_;
  pf::Query query_;
  pf::TargetSet trees_;
  pf::Flow to_villages_;
  std::vector<uint16_t> danger_;
  std::vector<pf::Cell> steps_;
  std::vector<pf_rectangle> changes_;
};

}  // namespace colony
