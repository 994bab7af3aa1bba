#include "runtime/base/checksum.hpp"
#include "runtime/format/saved_edits.hpp"
#include "runtime/mesh/world/mesh_world.hpp"

namespace pf::rt {
namespace {

uint64_t hash_base(const MeshWorld& world) {
  uint64_t hash = 0;
  for (size_t agent = 0; agent < world.agent_count(); ++agent) {
    const MeshView& mesh = world.agent(agent).base().unmerged;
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

/// An outline's corners come just before it, in a group of their own, so that the record keeps one
/// size.
struct SavedObstacle {
  static constexpr SavedTag kTag = SavedTag::kObstacles;
  uint32_t id;
  uint16_t shape, corner_count;
  pf_position base;
  pf_offset heading;
  double height, radius;
  pf_offset half_size;
};
struct SavedCorner {
  static constexpr SavedTag kTag = SavedTag::kObstacleCorners;
  pf_offset at;
};
struct SavedMeshLink {
  static constexpr SavedTag kTag = SavedTag::kMeshLinks;
  uint32_t id, one_way;
  pf_position from, to;
  double cost;

  pf_mesh_link link() const { return {from, to, cost, one_way != 0 ? 1 : 0}; }
};
static_assert(sizeof(SavedObstacle) == 80 && sizeof(SavedCorner) == 16 &&
              sizeof(SavedMeshLink) == 64);

void put_obstacle(SaveWriter& save, uint32_t id, const Obstacle& own) {
  for (const pf_offset corner : std::span(own.corners).first(own.corner_count))
    save.put(SavedCorner{corner});
  save.put(SavedObstacle{id, static_cast<uint16_t>(own.shape),
                         static_cast<uint16_t>(own.corner_count), own.base, own.heading, own.height,
                         own.radius, own.half_size});
}

// Passes each edit of a checked save to the one of these that takes its kind.
template <class Face, class Switch, class AddLink, class AddObstacle>
pf_status read_mesh_save(std::span<const uint8_t> bytes, Face face, Switch switch_link,
                         AddLink add_link, AddObstacle add_obstacle) {
  std::array<pf_offset, PF_MAX_OBSTACLE_CORNERS> corners{};
  size_t count = 0;
  const auto corner = [&](SavedCorner saved) {
    if (count == corners.size()) return PF_DAMAGED;
    corners[count++] = saved.at;
    return PF_OK;
  };
  const auto obstacle = [&](const SavedObstacle& saved) {
    if (saved.shape > PF_OUTLINE || saved.corner_count != std::exchange(count, 0))
      return PF_DAMAGED;
    const std::optional<Obstacle> checked =
        Obstacle::from({static_cast<pf_shape>(saved.shape), saved.base, saved.heading, saved.height,
                        saved.radius, saved.half_size, corners.data(), saved.corner_count});
    return checked ? add_obstacle(saved.id, *checked) : PF_DAMAGED;
  };
  return read_save<SavedRun, SavedLink, SavedMeshLink, SavedCorner, SavedObstacle>(
      bytes, face, switch_link, add_link, corner, obstacle);
}

}  // namespace

size_t save_edits(const MeshWorld& world, std::span<uint8_t> bytes) {
  const auto put_records = [&](SaveWriter& save) {
    world.for_each_edit([&](const pf_edit& edit) {
      const uint32_t id = edit.index;
      if (edit.kind == PF_EDIT_FACE) save.put(SavedRun{id});
      if (edit.kind == PF_EDIT_LINK) save.put(SavedLink{id, 0});
      if (edit.kind == PF_EDIT_OBSTACLE)
        put_obstacle(save, id, world.edits().obstacles.committed()[id]);
      if (edit.kind != PF_EDIT_MESH_LINK) return;
      const pf_mesh_link& link = world.edits().links.committed()[id].added;
      save.put(SavedMeshLink{id, link.one_way != 0 ? 1U : 0U, link.from, link.to, link.cost});
    });
  };
  return write_save(bytes, [&] { return hash_base(world); }, put_records);
}

pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes) {
  MeshEdits& edits = world.edits_;
  const auto make_room = [](auto& table, uint32_t id, size_t end = PF_MAX_MESH_IDS) {
    if (id >= end) return PF_DAMAGED;
    return table.reserve(id + 1) ? PF_OK : PF_OUT_OF_MEMORY;
  };
  // A mesh cannot take back what it has staged, so every record is checked first.
  pf_status status = check_save(bytes, hash_base(world));
  if (status != PF_OK) return status;
  status = read_mesh_save(
      bytes, [&](SavedRun run) { return make_room(edits.closed, run.index, world.face_end_); },
      [&](SavedLink link) {
        return make_room(edits.links, link.id,
                         std::max<size_t>(world.baked_link_end_, edits.links.size()));
      },
      [&](const SavedMeshLink& saved) {
        const bool is_sound =
            saved.id >= world.baked_link_end_ && world.check(saved.link()) == PF_OK;
        return is_sound ? make_room(edits.links, saved.id) : PF_DAMAGED;
      },
      [&](uint32_t id, const Obstacle&) { return make_room(edits.obstacles, id); });
  if (status != PF_OK) return status;
  world.restore_all();
  const auto stage = [](auto& table, uint32_t index, const auto& value) {
    table.stage(index, value);
    return PF_OK;
  };
  return read_mesh_save(
      bytes,
      [&](SavedRun run) { return stage(edits.closed, run.index, run.index >= world.first_face_); },
      [&](SavedLink link) {
        world.switch_link(link.id, link.on != 0);
        return PF_OK;
      },
      [&](const SavedMeshLink& saved) {
        return stage(edits.links, saved.id, LinkState{false, true, saved.link()});
      },
      [&](uint32_t id, const Obstacle& obstacle) { return stage(edits.obstacles, id, obstacle); });
}

}  // namespace pf::rt
