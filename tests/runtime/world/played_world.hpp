#pragma once

#include <deque>

#include "runtime/grid/world/grid_world.hpp"
#include "tests/support/linked_grid.hpp"

namespace pf::test {

/// A world over a random map, beside a plain model of what its edits should do.
class PlayedWorld {
 public:
  /// By seed: terrain, links, 4 or 8 moves, a second larger agent with its own costs, and
  /// clusters that are built at once or when first wanted.
  explicit PlayedWorld(uint32_t seed, const pf_allocator& allocator = {});

  /// Stages a few edits of any kind, and applies them to the model.
  void stage_random_edits(Random& random);

  size_t agent_count() const { return models_.size(); }
  /// What a build of the model from nothing gives.
  LinkedGrid fresh(size_t agent) const;
  /// Requires each agent's grid, clusters, reachability and difference to match a fresh build.
  void check(Random& random) const;

  std::vector<rt::BaseAgent> bases;
  rt::GridWorld world;

 private:
  struct Model {
    GridMap base;
    GridMap now;
    int32_t size;
  };
  struct Link {
    pf_cell from, to;
    bool on;
  };

  void add_agent(const GridMap& ground, int32_t size, bool builds_hpa);
  void stage_cells(Random& random);

  int moves_;
  rt::HpaOptions options_;
  std::vector<Model> models_;
  std::vector<Link> links_;
  std::deque<LinkedGrid> base_grids_;
};

}  // namespace pf::test
