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

}  // namespace

size_t save_edits(const GridWorld& world, std::span<uint8_t> bytes) {
  const auto put_records = [&](SaveWriter& save) {
    world.for_each_net_edit([&](const NetEdit& edit) {
      save.put(SavedRun{edit.agent, static_cast<uint16_t>(edit.first.x),
                        static_cast<uint16_t>(edit.first.y), static_cast<uint16_t>(edit.length),
                        edit.terrain});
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
  if (status == PF_OK) status = world.restore_all();
  if (status != PF_OK) return status;
  status = read_save<SavedRun, SavedLink, SavedBarriers>(
      bytes,
      [&](SavedRun run) {
        return world.set({run.x, run.y, run.x + run.length - 1, run.y}, run.terrain, run.index);
      },
      [&](SavedLink link) { return world.switch_link(link.id, link.on != 0); },
      [&](SavedBarriers cell) {
        return world.set_barriers({cell.x, cell.y}, cell.sides, cell.agent);
      });
  if (status != PF_OK) world.unstage(staged);
  return status;
}

}  // namespace pf::rt
