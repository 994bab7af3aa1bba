// Changing a map in play. docs/worlds.md explains it.
#pragma once

#include <pf/pf.hpp>
#include <span>
#include <vector>

namespace edits {

inline pf::Status start_game(const pf::Map& map, pf::World& world, pf::Query& query) {
  const pf::Status status = world.create(map);
  return status == PF_OK ? query.create(map, {.world = world.get()}) : status;
}

inline pf::Status set_door(pf::World& world, pf_rectangle door, bool open) {
  const pf::Status status =
      open ? world.restore_cells(door) : world.set_cells(door, PF_TERRAIN_BLOCKED);
  return status == PF_OK ? world.commit() : status;
}

inline pf::Status save_game(const pf::World& world, std::vector<std::byte>& bytes) {
  size_t size = 0;
  world.save({}, size);  // Gives PF_SHORT_BUFFER, and the size.
  bytes.resize(size);
  return world.save(bytes, size);
}

inline pf::Status load_game(pf::World& world, std::span<const std::byte> bytes) {
  const pf::Status status = world.load(bytes);
  return status == PF_OK ? world.commit() : status;
}

}  // namespace edits
