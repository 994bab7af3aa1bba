#include "colony.hpp"

#include <algorithm>
#include <stdexcept>

namespace colony {
namespace {

constexpr int32_t kTicksPerStep = 6;
constexpr int32_t kSettlersPerWolf = 25;
constexpr int32_t kDangerRadius = 4;
constexpr int32_t kDangerCost = 400;
constexpr int32_t kBuildingRange = 36;

void require(pf::Status status) {
  if (status != PF_OK) throw std::runtime_error(pf_status_name(status));
}

pf::Cell gate_of(pf_rectangle store) { return {store.corner.x + 1, store.corner.y - 1}; }

bool passes_near(const Settler& settler, pf_rectangle cells) {
  return settler.most.x >= cells.corner.x - 1 && settler.least.x <= cells.corner.x + cells.width &&
         settler.most.y >= cells.corner.y - 1 && settler.least.y <= cells.corner.y + cells.height;
}

}  // namespace

Game::Game(int32_t side, int32_t settler_count, uint64_t seed)
    : state_{Land(side, {seed}), {seed + 1}, 0, {}, {}, {}} {
  const Land& land = state_.land;
  if (land.stores.empty()) throw std::runtime_error("the map has no room for a village");
  pf_grid_options options{};
  options.terrain = kTerrain.data();
  require(map_.create_grid(land.tiles, side, side, options));
  require(world_.create(map_));
  require(query_.create(map_, {.world = world_.get()}));

  danger_.resize(land.tiles.size());
  require(query_.set_layer({.extra = danger_.data()}));
  steps_.resize(land.tiles.size() + 1);

  std::vector<pf::Cell> gates(land.stores.size());
  std::ranges::transform(land.stores, gates.begin(), gate_of);
  require(to_villages_.create(map_, {.world = world_.get()}));
  require(to_villages_.compute(gates));

  for (int32_t count = 0; count < settler_count; ++count) {
    Settler& settler = state_.settlers.emplace_back();
    settler.store = land.stores[count % land.stores.size()];
    settler.at = gate_of(settler.store);
    if (count % 2 == 0) choose_hut(settler);
    if (count % kSettlersPerWolf == 0) state_.wolves.push_back(any_cell());
  }
  index_state();
}

// The set of trees and the layer follow from the state, so they are not saved.
void Game::index_state() {
  const Land& land = state_.land;
  require(trees_.create(map_));
  land.for_each_cell({{0, 0}, land.side, land.side}, [&](pf::Cell cell) {
    if (land.at(cell) == kTree) require(trees_.add(cell));
  });
  std::ranges::fill(danger_, 0);
  for (const pf::Cell wolf : state_.wolves) add_danger(wolf, kDangerCost);
}

void Game::tick() {
  const int32_t edits_before = state_.tally.edits;
  int32_t turn = state_.tick++;
  for (pf::Cell& wolf : state_.wolves) {
    if (turn++ % (2 * kTicksPerStep) == 0) move_wolf(wolf);
  }
  for (Settler& settler : state_.settlers) {
    if (turn % kTicksPerSecond == 0) plan(settler);
    if (turn++ % kTicksPerStep == 1) step(settler);
  }
  grow_and_fell_trees(edits_before + kEditsPerTick - state_.tally.edits);

  const uint64_t since = world_.commit_count();
  require(world_.commit());
  require(to_villages_.advance());
  drop_blocked_paths(since);
}

// ---- The land ----

pf::Cell Game::any_cell() {
  return {state_.dice.below(state_.land.side), state_.dice.below(state_.land.side)};
}

void Game::set_tiles(pf_rectangle cells, Tile tile) {
  require(world_.set_cells(cells, kTerrain[tile]));
  state_.land.for_each_cell(cells, [&](pf::Cell cell) {
    require(tile == kTree ? trees_.add(cell) : trees_.remove(cell));
  });
  state_.land.fill(cells, tile);
  ++state_.tally.edits;
}

// A tree falls, or seeds the grass to its east.
void Game::grow_and_fell_trees(int32_t count) {
  const Land& land = state_.land;
  while (count > 0 && trees_.size() > 0) {
    const pf::Cell tree = any_cell();
    const pf::Cell east{tree.x + 1, tree.y};
    if (land.at(tree) != kTree) continue;
    const bool seeds = land.contains(east) && land.at(east) == kGrass && state_.dice.below(4) != 0;
    set_tiles({seeds ? east : tree, 1, 1}, seeds ? kTree : kGrass);
    --count;
  }
}

// ---- Settlers ----

void Game::plan(Settler& settler) {
  ++state_.tally.paths_asked;
  const pf::Goal goal = settler.job == Job::kChop ? pf::any_of(trees_) : pf::beside(settler.target);
  pf::Path path;
  const pf::Status status = query_.path_to(settler.at, goal, steps_, path, PF_STEPS | PF_STEP_OUT);
  settler.path.clear();
  if (status == PF_NO_PATH || status == PF_GOAL_BLOCKED) {
    settler.job = Job::kChop;
    return;
  }
  require(status);
  if (settler.job == Job::kChop) {
    settler.target = {{}, 1, 1};
    require(query_.reached_target(settler.target.corner));
  }
  settler.least = settler.most = settler.at;
  for (size_t left = path.count; left > 0; --left) {
    const pf::Cell cell = settler.path.emplace_back(steps_[left - 1]);
    settler.least = {std::min(settler.least.x, cell.x), std::min(settler.least.y, cell.y)};
    settler.most = {std::max(settler.most.x, cell.x), std::max(settler.most.y, cell.y)};
  }
}

void Game::step(Settler& settler) {
  if (settler.path.empty()) return;
  settler.path.pop_back();
  if (settler.path.empty()) return work(settler);
  settler.at = settler.path.back();
}

void Game::work(Settler& settler) {
  switch (settler.job) {
    case Job::kChop:
      if (state_.land.at(settler.target.corner) != kTree) return;  // Another got there first.
      set_tiles(settler.target, kGrass);
      ++state_.tally.chopped;
      settler.job = Job::kHaul;
      settler.target = settler.store;
      return;
    case Job::kHaul:
      ++state_.tally.hauled;
      return choose_hut(settler);
    case Job::kBuild:
      set_tiles(settler.target, kBuilding);
      ++state_.tally.built;
      settler.job = Job::kChop;
  }
}

// Huts stand at every fourth cell, which leaves streets between them.
void Game::choose_hut(Settler& settler) {
  const auto near = [&](int32_t place) {
    return (place - kBuildingRange + state_.dice.below(size_t{2} * kBuildingRange)) / 4 * 4;
  };
  settler.target = {{near(settler.store.corner.x), near(settler.store.corner.y)}, 2, 2};
  int32_t grass = 0;
  state_.land.for_each_cell(
      settler.target, [&](pf::Cell cell) { grass += state_.land.at(cell) == kGrass ? 1 : 0; });
  settler.job = grass == 4 ? Job::kBuild : Job::kChop;
}

void Game::drop_blocked_paths(uint64_t since) {
  size_t count = 0;
  world_.list_changes(since, {}, count);  // Gives PF_SHORT_BUFFER, and the count.
  changes_.resize(count);
  require(world_.list_changes(since, changes_, count));
  for (Settler& settler : state_.settlers) {
    const auto is_near = [&](pf_rectangle cells) { return passes_near(settler, cells); };
    if (settler.path.empty() || std::ranges::none_of(changes_, is_near)) continue;
    // The path is held backwards, which is as good where no step is one-way.
    if (query_.walkable(settler.path) == PF_OK) continue;
    settler.path.clear();
    ++state_.tally.paths_cut;
  }
}

// ---- Wolves ----

void Game::add_danger(pf::Cell wolf, int32_t cost) {
  constexpr int32_t kSide = 2 * kDangerRadius + 1;
  const pf_rectangle cells{{wolf.x - kDangerRadius, wolf.y - kDangerRadius}, kSide, kSide};
  state_.land.for_each_cell(cells, [&](pf::Cell cell) {
    uint16_t& extra = danger_[state_.land.index(cell)];
    extra = static_cast<uint16_t>(extra + cost);
  });
}

// One that reaches a village, or has no way to one, is chased off to somewhere else.
void Game::move_wolf(pf::Cell& wolf) {
  add_danger(wolf, -kDangerCost);
  pf_flow_step way;
  wolf = to_villages_.at(wolf, way) == PF_OK && way.cost > 0 ? way.next : any_cell();
  add_danger(wolf, kDangerCost);
}

// ---- Saves ----

SavedGame Game::save() const {
  SavedGame saved{state_, {}};
  size_t size = 0;
  world_.save({}, size);  // Gives PF_SHORT_BUFFER, and the size.
  saved.edits.resize(size);
  require(world_.save(saved.edits, size));
  return saved;
}

void Game::load(const SavedGame& saved) {
  require(world_.load(saved.edits));
  require(world_.commit());
  require(to_villages_.advance());
  state_ = saved.state;
  index_state();
}

}  // namespace colony
