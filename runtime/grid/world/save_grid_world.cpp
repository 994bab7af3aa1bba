#include "runtime/base/checksum.hpp"
#include "runtime/format/saved_edits.hpp"
#include "runtime/grid/world/grid_world.hpp"

namespace pf::rt {
namespace {

// Hashes what the map means and not how it is held, which may change between releases.
uint64_t hash_agent(const AgentWorld& agent, uint64_t hash) {
  const GridView& ground = agent.ground().base();
  const std::array<int32_t, 3> shape{ground.width(), ground.height(), agent.size()};
  hash = checksum(&shape, sizeof shape, hash);
  std::array<Terrain, 256> piece{};
  size_t filled = 0;
  Rectangle::of_size(ground.width(), ground.height()).for_each([&](Cell cell) {
    piece[filled++] = ground.terrain_at(cell);
    if (filled == piece.size())
      hash = checksum(&piece, std::exchange(filled, 0) * sizeof(Terrain), hash);
  });
  hash = checksum(&piece, filled * sizeof(Terrain), hash);
  if (ground.barriers != nullptr) hash = checksum(ground.barriers, ground.cell_count(), hash);
  if (is_staggered(ground.moves)) hash = checksum(&ground.moves, sizeof ground.moves, hash);
  for (const GridLink& link : agent.base().links) {
    const std::array<int32_t, 4> ends{link.from.x, link.from.y, link.to.x, link.to.y};
    hash += checksum(&ends, sizeof ends, link.id);
  }
  return hash;
}

uint64_t hash_base(const GridWorld& world) {
  uint64_t hash = 0;
  for (const AgentWorld& agent : world.agents()) hash = hash_agent(agent, hash);
  return hash;
}

pf_grid_link link_of(const SavedGridLink& saved) {
  return {{saved.from_x, saved.from_y},
          {saved.to_x, saved.to_y},
          saved.cost,
          saved.one_way != 0 ? 1 : 0};
}

// Stages the cells, and only checks the links, since those cannot be taken back.
pf_status stage_saved_cells(GridWorld& world, std::span<const uint8_t> bytes) {
  const WorldLinks& links = world.links();
  bool has_room = true;
  uint32_t added_end = 0;
  const pf_status status = read_save<SavedRun, SavedGridLink, SavedLink, SavedBarriers>(
      bytes,
      [&](SavedRun run) {
        return world.set({run.x, run.y, run.x + run.length - 1, run.y}, run.terrain, run.index);
      },
      [&](const SavedGridLink& link) {
        const pf_status checked = world.check_added(link.id, link_of(link));
        has_room = checked != PF_TOO_MANY_LINKS;
        added_end = std::max(added_end, link.id + 1);
        return checked;
      },
      [&](SavedLink link) {
        const bool known =
            link.id < links.first_added() ? links.baked(link.id).exists : link.id < added_end;
        return known ? PF_OK : PF_DAMAGED;
      },
      [&](SavedBarriers cell) {
        return world.set_barriers({cell.x, cell.y}, cell.sides, cell.agent);
      });
  return has_room ? status : PF_TOO_MANY_LINKS;
}

}  // namespace

size_t save_edits(const GridWorld& world, std::span<uint8_t> bytes) {
  const auto put_records = [&](SaveWriter& save) {
    world.for_each_net_edit([&](const NetEdit& edit) {
      save.put(SavedRun{edit.agent, static_cast<uint16_t>(edit.first.x),
                        static_cast<uint16_t>(edit.first.y), static_cast<uint16_t>(edit.length),
                        edit.terrain});
    });
    world.for_each_added_link([&](uint32_t id, const pf_grid_link& link) {
      save.put(SavedGridLink{id, static_cast<uint32_t>(link.one_way),
                             static_cast<uint16_t>(link.from.x), static_cast<uint16_t>(link.from.y),
                             static_cast<uint16_t>(link.to.x), static_cast<uint16_t>(link.to.y),
                             link.cost});
    });
    world.for_each_switched_link(
        [&](uint32_t id, bool on) { save.put(SavedLink{id, on ? 1U : 0U}); });
    world.for_each_barrier_edit([&](uint32_t agent, Cell cell, uint8_t sides) {
      save.put(SavedBarriers{agent, static_cast<uint16_t>(cell.x), static_cast<uint16_t>(cell.y),
                             sides});
    });
  };
  return write_save(bytes, [&] { return hash_base(world); }, put_records);
}

pf_status stage_saved_edits(GridWorld& world, std::span<const uint8_t> bytes) {
  const size_t staged = world.staged_count();
  pf_status status = check_save(bytes, hash_base(world));
  if (status == PF_OK) status = world.restore_all_cells();
  if (status == PF_OK) status = stage_saved_cells(world, bytes);
  if (status != PF_OK) {
    world.unstage(staged);
    return status;
  }
  world.restore_all_links();
  return read_save<SavedRun, SavedGridLink, SavedLink, SavedBarriers>(
      bytes, [](SavedRun) { return PF_OK; },
      [&](const SavedGridLink& link) {
        world.put_link(link.id, link_of(link));
        return PF_OK;
      },
      [&](SavedLink link) {
        // A switch for an id between the added ones has nothing to act on.
        world.switch_link(link.id, link.on != 0);
        return PF_OK;
      },
      [](SavedBarriers) { return PF_OK; });
}

}  // namespace pf::rt
