// A snapshot is a world of its own, which catches up by staging what another has changed. The two
// share no memory that is written, so neither needs a lock.
#include "runtime/api/handles.hpp"

using namespace pf::rt;

pf_status pf_world_create_snapshot(const pf_world* world, const pf_allocator* allocator,
                                   pf_world** snapshot) {
  const pf_world_options options{or_defaults(allocator),
                                 world != nullptr ? world->link_capacity : 0};
  pf_status status =
      pf_world_create_with(world != nullptr ? world->map : nullptr, &options, snapshot);
  if (status != PF_OK) return status;
  (*snapshot)->source = world;
  status = pf_world_update_snapshot(*snapshot, 0);
  if (status != PF_OK) destroy_object(std::exchange(*snapshot, nullptr));
  return status;
}

pf_status pf_world_update_snapshot(pf_world* snapshot, uint32_t flags) {
  if (snapshot->source == nullptr || (flags & ~uint32_t{PF_STAGE_ONLY}) != 0)
    return PF_BAD_ARGUMENT;
  const pf_status status = std::visit(
      [&]<class World>(World& own) {
        return own.follow(*std::get_if<World>(&snapshot->source->edits));
      },
      snapshot->edits);
  return status != PF_OK || flags == PF_STAGE_ONLY ? status : pf_world_commit(snapshot);
}
