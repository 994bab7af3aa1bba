#include "tests/runtime/world/played_world.hpp"

#include <doctest/doctest.h>

namespace pf::test {
namespace {

using compiler::kBlocked;
using compiler::kPlain;
using compiler::Terrain;

GridMap places_for(const GridMap& ground, int32_t size) {
  GridMap places = ground;
  rt::Rectangle::of_size(ground.width, ground.height).for_each([&](pf_cell cell) {
    Terrain& place = places.at(cell.x, cell.y);
    rt::Rectangle{cell.x, cell.y, cell.x + size - 1, cell.y + size - 1}.for_each(
        [&](pf_cell under) {
          place = place != kBlocked && is_open(ground, under)
                      ? std::max(place, ground.at(under.x, under.y))
                      : kBlocked;
        });
  });
  return places;
}

Terrain random_terrain(Random& random) {
  const uint32_t kind = random.below(16);
  return kind == 0       ? static_cast<Terrain>(random.between(1, 8) * 40)
         : kind % 2 == 0 ? kPlain
                         : kBlocked;
}

void check_grid(const rt::AgentWorld& agent, const LinkedGrid& fresh) {
  const rt::GridView& view = agent.view();
  Terrain least = UINT16_MAX;
  bool same = true;
  bool unchanged = true;
  bool only_dearer = true;
  rt::Rectangle::of_size(view.width(), view.height()).for_each([&](pf_cell cell) {
    const Terrain now = fresh.map().at(cell.x, cell.y);
    const Terrain before = agent.base().terrain_at(cell);
    same &= view.terrain_at(cell) == now &&
            view.open.columns.test(rt::transposed(cell)) == (now != kBlocked);
    if (now != kBlocked) least = std::min(least, now);
    unchanged &= now == before;
    only_dearer &= now == kBlocked || (before != kBlocked && now >= before);
  });
  REQUIRE(same);
  for (size_t index = 0; index < view.links.size(); ++index) {
    const rt::GridLink& link = fresh.view().links[index];
    REQUIRE(view.links[index].enabled == link.enabled);
    REQUIRE(view.links[index].cost * fresh.view().cost_scale() == link.cost * view.cost_scale());
    unchanged &= link.enabled == agent.base().links[index].enabled;
    only_dearer &= link.enabled <= agent.base().links[index].enabled;
  }
  REQUIRE(agent.unchanged() == unchanged);
  REQUIRE(agent.only_dearer() == only_dearer);
  REQUIRE(view.least_terrain == (least == UINT16_MAX ? kPlain : least));
  REQUIRE((view.terrain == nullptr) ==
          (fresh.view().terrain == nullptr && agent.base().terrain == nullptr));
}

void check_clusters(const rt::ClusterTree& repaired, const rt::GridView& grid,
                    const rt::HpaOptions& options) {
  rt::GridClusters fresh;
  REQUIRE(fresh.create(grid, options));
  const auto content = [](const rt::Cluster& cluster) {
    return std::pair(std::vector(cluster.entrances, cluster.entrances + cluster.count),
                     std::vector(cluster.inside, cluster.inside + cluster.code_count()));
  };
  bool same = true;
  for (rt::ClusterId id = 0; id < repaired.size(); ++id)
    same &= content(repaired.cluster(id)) == content(fresh.tree().cluster(id));
  REQUIRE(same);
}

void check_reach(const rt::AgentWorld& agent, const LinkedGrid& fresh, Random& random) {
  const pf_cell start = fresh.random_open_cell(random).value_or(pf_cell{});
  const std::vector<double> costs = fresh.best_costs(start);
  for (int trip = 0; trip < 100; ++trip) {
    const pf_cell goal = random_cell(fresh.map(), random);
    const rt::Reach reach = agent.reachable(start, goal);
    if (reach == rt::Reach::kMaybe && !fresh.view().links.empty()) continue;
    REQUIRE(reach ==
            (std::isinf(costs[fresh.view().cell_number(goal)]) ? rt::Reach::kNo : rt::Reach::kYes));
  }
}

}  // namespace

PlayedWorld::PlayedWorld(uint32_t seed, const pf_allocator& allocator)
    : moves_(seed % 3 == 0 ? 4 : 8) {
  Random random(seed);
  options_ = {random.between(2, 20), random.between(1, 4)};
  GridMap map = random_grid(seed, seed % 3 == 1 ? 140 : 40);
  if (seed % 7 < 2) add_random_terrain(map, seed);
  for (int count = seed % 5 == 2 ? 6 : 0; count > 0; --count) {
    links_.push_back({random_cell(map, random), random_cell(map, random), count != 1});
    if (count % 2 == 0) links_.push_back({links_.back().to, links_.back().from, true});
  }
  add_agent(map, 1, random.below(4) != 0);
  if (random.below(2) == 0) {
    if (random.below(2) == 0) add_random_terrain(map, seed + 1);
    add_agent(map, random.between(1, 4), true);
  }
  REQUIRE(world.create(allocator, bases) == PF_OK);
}

void PlayedWorld::add_agent(const GridMap& ground, int32_t size, bool builds_hpa) {
  models_.push_back({ground, ground, size});
  const rt::GridView& view = base_grids_.emplace_back(fresh(models_.size() - 1)).view();
  bases.push_back(
      {view, options_, builds_hpa, size, base_grids_.emplace_back(ground, moves_).view()});
}

LinkedGrid PlayedWorld::fresh(size_t agent) const {
  LinkedGrid grid(places_for(models_[agent].now, models_[agent].size), moves_);
  for (const Link& link : links_) grid.add_link(link.from, link.to, 2, link.on);
  return grid;
}

void PlayedWorld::stage_cells(Random& random) {
  const GridMap& map = models_[0].base;
  const pf_cell corner = random_cell(map, random);
  const bool is_line = random.below(3) == 0;
  const int32_t upright = random.between(0, 1);
  const rt::Rectangle cells = rt::Rectangle::between(corner, corner)
                                  .grown(is_line ? 70 * (1 - upright) : random.between(0, 3),
                                         is_line ? 70 * upright : random.between(0, 3))
                                  .clipped_to(rt::Rectangle::of_size(map.width, map.height));
  const uint32_t agent = random.below(3) == 0 ? random.below(models_.size()) : rt::kEveryAgent;
  const uint32_t kind = random.below(4);
  std::vector<Terrain> terrain(cells.area(), random_terrain(random));
  if (kind == 0) {
    REQUIRE(world.restore(cells, agent) == PF_OK);
  } else if (kind == 1) {
    for (Terrain& cell : terrain) cell = random.below(2) == 0 ? cell : kBlocked;
    REQUIRE(world.stamp(cells, terrain.data(), agent) == PF_OK);
  } else {
    REQUIRE(world.set(cells, terrain[0], agent) == PF_OK);
  }
  for (size_t index = 0; index < models_.size(); ++index) {
    if (agent != rt::kEveryAgent && agent != index) continue;
    Model& model = models_[index];
    size_t next = 0;
    cells.for_each([&](pf_cell cell) {
      model.now.at(cell.x, cell.y) = kind == 0 ? model.base.at(cell.x, cell.y) : terrain[next++];
    });
  }
}

void PlayedWorld::stage_random_edits(Random& random) {
  for (int count = random.between(1, 3); count > 0; --count) stage_cells(random);
  if (links_.empty()) return;
  const uint32_t id = random.below(links_.size());
  links_[id].on = random.below(2) == 0;
  REQUIRE(world.switch_link(id, links_[id].on) == PF_OK);
}

void PlayedWorld::check(Random& random) const {
  for (size_t agent = 0; agent < models_.size(); ++agent) {
    const LinkedGrid grid = fresh(agent);
    check_grid(world.agent(agent), grid);
    check_clusters(world.agent(agent).clusters()->tree(), grid.view(), options_);
    check_reach(world.agent(agent), grid, random);
  }
}

}  // namespace pf::test
