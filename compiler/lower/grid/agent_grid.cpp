#include "compiler/lower/grid/agent_grid.hpp"

#include <fmt/format.h>

#include "compiler/base/node_heap.hpp"
#include "compiler/lower/grid/step_rules.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/grid/baked_grid.hpp"
#include "runtime/grid/footprint.hpp"

namespace pf::compiler {
namespace {

void check_shape(const GridMap& map) {
  if (std::min(map.width, map.height) < 1 || std::max(map.width, map.height) > rt::kMaxGridSide) {
    throw Error(fmt::format("a grid's sides must be from 1 to {}, not {}x{}", rt::kMaxGridSide,
                            map.width, map.height));
  }
  if (map.terrain.size() != static_cast<size_t>(map.width) * map.height) {
    throw Error(fmt::format("a {}x{} grid has {} cells of terrain", map.width, map.height,
                            map.terrain.size()));
  }
  if (std::max(std::abs(int64_t{map.origin.x}), std::abs(int64_t{map.origin.y})) > rt::kMaxOrigin) {
    throw Error(fmt::format("a grid's corner must be within {} cells of zero", rt::kMaxOrigin));
  }
}

rt::Cell link_end(const GridMap& map, pf_position at) {
  const double x = at.x - map.origin.x;
  const double y = at.y - map.origin.y;
  if (!(x >= 0 && x < map.width && y >= 0 && y < map.height) || x != std::floor(x) ||
      y != std::floor(y)) {
    throw Error(fmt::format("a link ends at {},{}, which is not a cell of the map", at.x, at.y));
  }
  return {static_cast<int32_t>(x), static_cast<int32_t>(y)};
}

}  // namespace

AgentGrid::AgentGrid(const GridMap& map, const BuildOptions& options, const AgentOptions& agent) {
  check_shape(map);
  if (!(agent.size >= 1 && agent.size <= std::min(map.width, map.height)) ||
      agent.size != std::floor(agent.size)) {
    throw Error(fmt::format("agent '{}' must be a whole number of cells from 1 to {}, not {}",
                            agent.name, std::min(map.width, map.height), agent.size));
  }
  const rt::Moves moves = moves_for(map, options);
  std::vector<uint8_t> barriers = barriers_for(map, moves);
  require_memory(ground_.create({}, map.width, map.height, moves, map.terrain.data(),
                                barriers.empty() ? nullptr : barriers.data()));
  view_ = ground_.view();
  if (moves == rt::Moves::kAnyAngle && view_.barriers != nullptr) {
    throw Error(
        "--moves any is not exact with walls between cells or --no-entry; use --moves 8 or 4");
  }
  if (agent.size > 1 && is_staggered(moves)) {
    throw Error(
        fmt::format("agent '{}' is larger than a cell, which needs square cells; on hexagons and "
                    "diamonds, give "
                    "it size 1 and keep it from narrow places with --agent-cost",
                    agent.name));
  }
  if (agent.size > 1) {
    std::vector<Terrain> terrain(map.terrain.size());
    rt::derive_footprint(view_, static_cast<int32_t>(agent.size),
                         rt::Rectangle::of_size(map.width, map.height), terrain.data());
    for (uint32_t place = 0; place < barriers.size(); ++place)
      barriers[place] =
          footprint_barriers(view_, static_cast<int32_t>(agent.size), view_.cell_at(place));
    require_memory(places_.create({}, map.width, map.height, moves, terrain.data(),
                                  barriers.empty() ? nullptr : barriers.data()));
    view_ = places_.view();
  }
  if (view_.moves == rt::Moves::kAnyAngle && view_.terrain != nullptr) {
    throw Error(
        "--moves any is not exact with terrain costs; use --moves 8 or 4, or leave the costs out");
  }
  add_links(map, options.links);
}

void AgentGrid::add_links(const GridMap& map, const std::vector<Link>& links) {
  std::vector<pf_grid_link> placed;
  for (const Link& link : links) {
    const rt::Cell from = link_end(map, link.from);
    const rt::Cell to = link_end(map, link.to);
    if (rt::same_cell(from, to))
      throw Error(fmt::format("a link leads from {},{} to itself", link.from.x, link.from.y));
    placed.push_back({from, to, link.cost, link.one_way ? 1 : 0});
  }
  require_memory(links_.create({}, placed, view_));
}

}  // namespace pf::compiler
