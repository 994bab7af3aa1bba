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
    if constexpr (!std::is_same_v<Agent, GraphAgent>)
      agents[index].clusters.allocator = map.allocator;
    agents[index].name = stored[index]->name()->c_str();
    agents[index].size = stored[index]->size();
    if (!read_agent(sections, agents[index])) return PF_DAMAGED;
    if constexpr (std::is_same_v<Agent, GridAgent>) {
      GridView& grid = agents[index].grid.view;
      if (!agents[index].link_index.create(map.allocator, grid, grid.links.size()))
        return PF_OUT_OF_MEMORY;
    }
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

pf_status copy_grid(pf_map& map, MadeAgent::Tiles tiles, const pf_grid_options& options,
                    std::span<const pf_grid_agent> kinds, std::span<const pf_grid_link> links) {
  constexpr size_t kMostAgents = 64;
  const auto [first, width, height] = tiles;
  if (first == nullptr || std::min(width, height) < 1 || std::max(width, height) > kMaxGridSide ||
      (options.row_bytes != 0 && options.row_bytes < static_cast<size_t>(width)) ||
      options.moves == PF_MOVES_ANY ||
      static_cast<uint32_t>(options.moves) > static_cast<uint32_t>(Moves::kLast) ||
      kinds.size() > kMostAgents || links.size() > kMostAddedLinks) {
    return PF_BAD_ARGUMENT;
  }
  const size_t count = std::max<size_t>(kinds.size(), 1);
  auto& agents = map.agents.emplace<Objects<GridAgent>>();
  if (!agents.allocate(map.allocator, count) || !map.made_agents.allocate(map.allocator, count))
    return PF_OUT_OF_MEMORY;
  pf_status status = PF_OK;
  for (size_t index = 0; index < count && status == PF_OK; ++index) {
    status = map.made_agents[index].create(
        tiles, options, kinds.empty() ? pf_grid_agent{} : kinds[index], links, agents[index]);
  }
  return status;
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
  return pf_map_create_grid_with(tiles, width, height, options, nullptr, 0, nullptr, 0, map);
}

pf_status pf_map_create_grid_with(const uint8_t* tiles, int32_t width, int32_t height,
                                  const pf_grid_options* options, const pf_grid_agent* agents,
                                  size_t agent_count, const pf_grid_link* links, size_t link_count,
                                  pf_map** map) {
  const pf_grid_options chosen = or_defaults(options);
  return create_object(chosen.allocator, map, [&](pf_map& made) {
    if ((agents == nullptr && agent_count > 0) || (links == nullptr && link_count > 0))
      return PF_BAD_ARGUMENT;
    return copy_grid(made, {tiles, width, height}, chosen, {agents, agent_count},
                     {links, link_count});
  });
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
