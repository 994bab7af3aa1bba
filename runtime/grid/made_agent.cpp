#include "runtime/grid/made_agent.hpp"

#include <cstring>

#include "runtime/grid/footprint.hpp"

namespace pf::rt {

bool MadeAgent::copy_cells(Tiles tiles, const pf_grid_options& options, const pf_grid_agent& kind) {
  const auto [first, width, height] = tiles;
  const auto columns = static_cast<size_t>(width);
  const Terrain* table = kind.terrain != nullptr ? kind.terrain : options.terrain;
  Buffer<Terrain> terrain;
  if (!terrain.allocate(options.allocator, columns * static_cast<size_t>(height))) return false;
  for (size_t y = 0; y < static_cast<size_t>(height); ++y) {
    const uint8_t* row = first + y * std::max(options.row_bytes, columns);
    std::transform(row, row + columns, &terrain[y * columns], [table](uint8_t tile) {
      return table != nullptr ? table[tile] : tile != 0 ? kPlain : kBlocked;
    });
  }
  const auto moves = static_cast<Moves>(options.moves);
  if (!ground_.create(options.allocator, width, height, moves, terrain.data())) return false;
  if (kind.size <= 1) return true;
  derive_footprint(ground_.view(), kind.size, Rectangle::of_size(width, height), terrain.data());
  return places_.create(options.allocator, width, height, moves, terrain.data());
}

pf_status MadeAgent::create(Tiles tiles, const pf_grid_options& options, const pf_grid_agent& kind,
                            std::span<const pf_grid_link> links, GridAgent& agent) {
  if (kind.size < 0 || kind.size > std::min(tiles.width, tiles.height) ||
      (kind.size > 1 && is_staggered(static_cast<Moves>(options.moves))))
    return PF_BAD_ARGUMENT;
  if (!copy_cells(tiles, options, kind)) return PF_OUT_OF_MEMORY;
  GridView& view = agent.grid.view = (kind.size > 1 ? places_ : ground_).view();
  for (const pf_grid_link& link : links) {
    if (const pf_status status = check_link(view, link); status != PF_OK) return status;
    agent.grid.directed |= link.one_way != 0;
  }
  const char* name = kind.name != nullptr ? kind.name : agent.name;
  if (!links_.create(options.allocator, links, view) || !islands_.create(options.allocator, view) ||
      !name_.allocate(options.allocator, std::strlen(name) + 1)) {
    return PF_OUT_OF_MEMORY;
  }
  std::copy_n(name, name_.size(), name_.data());
  agent.name = name_.data();
  agent.size = std::max(kind.size, 1);
  agent.ground = ground_.view();
  agent.grid.islands = islands_.view();
  agent.clusters.allocator = options.allocator;
  agent.has_hpa = options.hpa != 0;
  return PF_OK;
}

}  // namespace pf::rt
