// A world's net edits as bytes, for save games. docs/worlds.md gives the format.
#pragma once

#include "runtime/world/mesh_world.hpp"
#include "runtime/world/world.hpp"

namespace pf::rt {

/// Returns the size of the committed edits, and writes them if `bytes` has room. Worlds in the same
/// state give the same bytes.
size_t save_edits(const World& world, std::span<uint8_t> bytes);
size_t save_edits(const MeshWorld& world, std::span<uint8_t> bytes);

/// Stages what takes `world`, from any state, to the one that was saved; commit next. The base must
/// have the same ground, agents and links, but its indexes may differ. A failure stages nothing:
/// PF_NOT_AN_ARTIFACT if these are not saved edits, PF_WRONG_VERSION, PF_TRUNCATED, PF_DAMAGED,
/// PF_WRONG_MAP or PF_OUT_OF_MEMORY.
[[nodiscard]] pf_status stage_saved_edits(World& world, std::span<const uint8_t> bytes);
[[nodiscard]] pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes);

}  // namespace pf::rt
