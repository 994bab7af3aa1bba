#include "runtime/api/map.hpp"

#include "runtime/hpa/hpa_options.hpp"
#include "runtime/route/methods.hpp"

namespace pf::rt {
namespace {

pf_status open_artifact(pf_map& map, std::span<const uint8_t> bytes, uint32_t flags) {
  Container& container = map.container.emplace();
  const pf_status status = container.open(map.allocator, bytes, (flags & PF_OPEN_TRUSTED) != 0,
                                          (flags & PF_OPEN_COPY) != 0);
  if (status != PF_OK) return status;
  if (!map.agents.allocate(map.allocator, container.directory().agents()->size(), Agent{}))
    return PF_OUT_OF_MEMORY;
  for (uint32_t index = 0; index < map.agents.size(); ++index) {
    if (!read_agent(container, index, map.agents[index])) return PF_DAMAGED;
  }
  map.kind = static_cast<pf_map_kind>(container.directory().kind());
  return PF_OK;
}

pf_status copy_grid(pf_map& map, const uint8_t* tiles, int32_t width, int32_t height,
                    const pf_grid_options& options) {
  const auto columns = static_cast<size_t>(width);
  const size_t row_bytes = options.row_bytes != 0 ? options.row_bytes : columns;
  if (tiles == nullptr || std::min(width, height) < 1 || std::max(width, height) > kMaxGridSide ||
      row_bytes < columns || (options.moves != PF_MOVES_EIGHT && options.moves != PF_MOVES_FOUR)) {
    return PF_BAD_ARGUMENT;
  }
  Buffer<Terrain> terrain;
  if (!terrain.allocate(map.allocator, columns * static_cast<size_t>(height)))
    return PF_OUT_OF_MEMORY;
  for (Terrain* row = terrain.begin(); row != terrain.end(); row += columns, tiles += row_bytes) {
    std::transform(tiles, tiles + columns, row, [table = options.terrain](uint8_t tile) {
      return table != nullptr ? table[tile] : tile != 0 ? kPlain : kBlocked;
    });
  }
  if (!map.grid.create(map.allocator, width, height, static_cast<Moves>(options.moves),
                       terrain.data()) ||
      !map.islands.create(map.allocator, map.grid.view()) ||
      !map.agents.allocate(map.allocator, 1, Agent{})) {
    return PF_OUT_OF_MEMORY;
  }
  map.agents[0].grid = {.view = map.grid.view(), .islands = map.islands.view()};
  if (options.hpa != 0) map.agents[0].hpa.layout = choose_layout(map.grid.view(), {});
  return PF_OK;
}

}  // namespace
}  // namespace pf::rt

using namespace pf::rt;

pf_status pf_map_open_file(const char* path, const pf_open_options* options, pf_map** map) {
  const pf_open_options chosen = or_defaults(options);
  return create_object(chosen.allocator, map, [&](pf_map& made) {
    if (path == nullptr) return PF_BAD_ARGUMENT;
    // A copy lets go of the file, which Windows would otherwise refuse to replace.
    MappedFile briefly;
    MappedFile& file = (chosen.flags & PF_OPEN_COPY) != 0 ? briefly : made.file;
    return file.open(path) ? open_artifact(made, file.bytes(), chosen.flags) : PF_CANNOT_READ;
  });
}

pf_status pf_map_open_bytes(const void* bytes, size_t size, const pf_open_options* options,
                            pf_map** map) {
  const pf_open_options chosen = or_defaults(options);
  return create_object(chosen.allocator, map, [&](pf_map& made) {
    if (bytes == nullptr && size > 0) return PF_BAD_ARGUMENT;
    return open_artifact(made, {static_cast<const uint8_t*>(bytes), size}, chosen.flags);
  });
}

pf_status pf_map_create_grid(const uint8_t* tiles, int32_t width, int32_t height,
                             const pf_grid_options* options, pf_map** map) {
  const pf_grid_options chosen = or_defaults(options);
  return create_object(chosen.allocator, map,
                       [&](pf_map& made) { return copy_grid(made, tiles, width, height, chosen); });
}

void pf_map_close(pf_map* map) { destroy_object(map); }

void pf_map_get_info(const pf_map* map, pf_map_info* info) {
  const Agent& agent = map->agents[0];
  *info = {.kind = map->kind,
           .agent_count = static_cast<uint32_t>(map->agents.size()),
           .source_hash = map->container ? map->container->directory().source_hash() : 0};
  if (map->kind == PF_GRID) {
    const GridView& grid = agent.grid.view;
    for (const GridLink& link : grid.links)
      info->link_count = std::max(info->link_count, link.id + 1);
    info->moves = static_cast<pf_moves>(grid.moves);
    info->width = grid.width();
    info->height = grid.height();
    info->origin = agent.grid.origin;
  } else if (map->kind == PF_GRAPH) {
    info->has_coordinates = agent.graph.coordinates.points.empty() ? 0 : 1;
    info->first_node = agent.graph.first_node;
    info->node_count = agent.graph.view.vertex_count();
  } else {
    for (const MeshLinkRecord& link : agent.mesh.merged.links)
      info->link_count = std::max(info->link_count, link.id + 1);
    info->has_heights = agent.mesh.merged.heights.empty() ? 0 : 1;
  }
}

const char* pf_map_agent_name(const pf_map* map, uint32_t agent) {
  return agent < map->agents.size() ? map->agents[agent].name : nullptr;
}

int pf_map_supports(const pf_map* map, uint32_t agent, pf_method method) {
  return agent < map->agents.size() && supports(map->kind, map->agents[agent], method) ? 1 : 0;
}

pf_status pf_map_write_stored(const pf_map* map, void* bytes, size_t capacity, size_t* size) {
  if (!map->container) return PF_BAD_ARGUMENT;
  *size = map->container->stored_size();
  if (capacity < *size) return PF_SHORT_BUFFER;
  map->container->write_stored(static_cast<uint8_t*>(bytes));
  return PF_OK;
}
