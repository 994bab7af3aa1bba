#include "runtime/api/artifact_view.hpp"
#include "runtime/api/handles.hpp"

namespace pf::rt {
namespace {

template <class Agent>
pf_status read_agents(pf_map& map) {
  const auto& stored = *map.container->directory().agents();
  auto& agents = map.agents.emplace<Objects<Agent>>();
  if (!agents.allocate(map.allocator, stored.size())) return PF_OUT_OF_MEMORY;
  for (uint32_t index = 0; index < stored.size(); ++index) {
    AgentSections sections;
    sections.format_version = map.container->version();
    for (const SectionKind kind : schema::EnumValuesSectionKind())
      sections[kind] = map.container->section(index, kind);
    if constexpr (std::is_same_v<Agent, GridAgent>)
      agents[index].clusters.allocator = map.allocator;
    agents[index].name = stored[index]->name()->c_str();
    agents[index].size = stored[index]->size();
    if (!read_agent(sections, agents[index])) return PF_DAMAGED;
  }
  return PF_OK;
}

pf_status open_artifact(pf_map& map, std::span<const uint8_t> bytes, uint32_t flags) {
  Container& container = map.container.emplace();
  const pf_status status = container.open(map.allocator, bytes, (flags & PF_OPEN_TRUSTED) != 0,
                                          (flags & PF_OPEN_COPY) != 0);
  if (status != PF_OK) return status;
  switch (container.directory().kind()) {
    case schema::MapKind::Grid:
      return read_agents<GridAgent>(map);
    case schema::MapKind::Graph:
      return read_agents<GraphAgent>(map);
    case schema::MapKind::Mesh:
      return read_agents<MeshAgent>(map);
    default:
      return PF_DAMAGED;
  }
}

pf_status copy_grid(pf_map& map, const uint8_t* tiles, int32_t width, int32_t height,
                    const pf_grid_options& options) {
  const auto columns = static_cast<size_t>(width);
  const size_t row_bytes = options.row_bytes != 0 ? options.row_bytes : columns;
  if (tiles == nullptr || std::min(width, height) < 1 || std::max(width, height) > kMaxGridSide ||
      row_bytes < columns || options.moves == PF_MOVES_ANY ||
      static_cast<uint32_t>(options.moves) > static_cast<uint32_t>(Moves::kLast)) {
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
  auto& agents = map.agents.emplace<Objects<GridAgent>>();
  if (!map.grid.create(map.allocator, width, height, static_cast<Moves>(options.moves),
                       terrain.data()) ||
      !map.islands.create(map.allocator, map.grid.view()) || !agents.allocate(map.allocator, 1)) {
    return PF_OUT_OF_MEMORY;
  }
  agents[0].grid = {.view = map.grid.view(), .islands = map.islands.view()};
  agents[0].clusters.allocator = map.allocator;
  agents[0].has_hpa = options.hpa != 0;
  return PF_OK;
}

uint32_t count_links(auto links) {
  uint32_t count = 0;
  for (const auto& link : links) count = std::max(count, link.id + 1);
  return count;
}

}  // namespace

ArtifactView view_of(const pf_map* map) {
  return {map->agents_of<GridAgent>(), map->agents_of<GraphAgent>(), map->agents_of<MeshAgent>(),
          map->container ? &*map->container : nullptr, map->file.bytes().size()};
}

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
  const ArtifactView view = view_of(map);
  *info = {.agent_count = static_cast<uint32_t>(view.agent_count()),
           .source_hash = map->container ? map->container->directory().source_hash() : 0};
  if (!view.grids.empty()) {
    const BakedGrid& grid = view.grids[0].grid;
    info->kind = PF_GRID;
    info->link_count = count_links(grid.view.links);
    info->moves = static_cast<pf_moves>(moves_from(grid.origin, grid.view.moves));
    info->width = grid.view.width();
    info->height = grid.view.height();
    info->origin = grid.origin;
  } else if (!view.graphs.empty()) {
    const BakedGraph& graph = view.graphs[0].graph;
    info->kind = PF_GRAPH;
    info->has_coordinates = graph.coordinates.points.empty() ? 0 : 1;
    info->first_node = graph.first_node;
    info->node_count = graph.view.vertex_count();
  } else {
    const MeshView& mesh = view.meshes[0].mesh.merged;
    info->kind = PF_MESH;
    info->link_count = count_links(mesh.links);
    info->has_heights = mesh.heights.empty() ? 0 : 1;
  }
}

const char* pf_map_agent_name(const pf_map* map, uint32_t agent) {
  const ArtifactView view = view_of(map);
  return agent < view.agent_count() ? view.agent(agent).name : nullptr;
}

pf_status pf_map_write_stored(const pf_map* map, void* bytes, size_t capacity, size_t* size) {
  if (!map->container) return PF_BAD_ARGUMENT;
  *size = map->container->stored_size();
  if (capacity < *size) return PF_SHORT_BUFFER;
  map->container->write_stored(static_cast<uint8_t*>(bytes));
  return PF_OK;
}
