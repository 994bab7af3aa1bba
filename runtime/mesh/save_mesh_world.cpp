#include "runtime/base/checksum.hpp"
#include "runtime/format/saved_edits.hpp"
#include "runtime/mesh/mesh_world.hpp"

namespace pf::rt {
namespace {

uint64_t hash_base(const MeshWorld& world) {
  uint64_t hash = 0;
  for (size_t agent = 0; agent < world.agent_count(); ++agent) {
    const MeshView& mesh = world.base(agent).unmerged;
    hash = checksum(&hash, sizeof hash);
    const auto add = [&](MeshPoint from, MeshPoint to, uint32_t number) {
      const std::array ends{from.x, from.y, to.x, to.y};
      hash += checksum(&ends, sizeof ends, number);
    };
    for (uint32_t face = 0; face < mesh.face_count(); ++face) {
      for (const MeshEdge& edge : mesh.edges_of(face))
        add(edge.from, edge.from, mesh.faces[face].source);
    }
    for (Vertex end = mesh.first_link_end(); end < mesh.corners.size(); ++end) {
      add(mesh.corners[end].at, mesh.corners[mesh.other_end(end)].at,
          mesh.links[mesh.link_at(end)].id);
    }
  }
  return hash;
}

}  // namespace

size_t save_edits(const MeshWorld& world, std::span<uint8_t> bytes) {
  const auto put_records = [&](SaveWriter& save) {
    world.for_each_off(PF_EDIT_FACE, [&](uint32_t face) { save.put(SavedRun{face}); });
    world.for_each_off(PF_EDIT_LINK, [&](uint32_t id) { save.put(SavedLink{id, 0}); });
  };
  return write_save(bytes, [&] { return hash_base(world); }, put_records);
}

pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes) {
  const auto read = [&](auto act) {
    return read_save<SavedRun, SavedLink>(
        bytes, [&](SavedRun run) { return act(PF_EDIT_FACE, run.index, false); },
        [&](SavedLink link) { return act(PF_EDIT_LINK, link.id, link.on != 0); });
  };
  // A mesh cannot take back what it has staged, so every record is checked first.
  const auto check = [&](pf_edit_kind kind, uint32_t index, bool) {
    return index < world.limit(kind) ? PF_OK : PF_DAMAGED;
  };
  pf_status status = check_save(bytes, hash_base(world));
  if (status == PF_OK) status = read(check);
  if (status != PF_OK) return status;
  world.restore_all();
  return read(
      [&](pf_edit_kind kind, uint32_t index, bool on) { return world.set(kind, index, on); });
}

}  // namespace pf::rt
