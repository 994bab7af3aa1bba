#include "runtime/world/saved_edits.hpp"

#include "runtime/base/checksum.hpp"

namespace pf::rt {
namespace {

constexpr std::array<char, 4> kMagic{'P', 'F', 'W', 'E'};
// Players keep their saves: a new version must go on reading the old ones.
constexpr uint32_t kVersion = 1;

struct Header {
  std::array<char, 4> magic;
  uint32_t version;
  uint64_t base;
  uint32_t run_count;
  uint32_t link_count;
};
struct SavedRun {
  uint32_t index;  // The agent; or a closed face, with the rest zero.
  uint16_t x, y, length, terrain;
};
struct SavedLink {
  uint32_t id, on;
};
static_assert(sizeof(Header) == 24 && sizeof(SavedRun) == 12 && sizeof(SavedLink) == 8);

uint64_t saved_size(const Header& header) {
  return sizeof header + uint64_t{header.run_count} * sizeof(SavedRun) +
         uint64_t{header.link_count} * sizeof(SavedLink) + sizeof(uint64_t);
}

template <class T>
void put(uint8_t*& next, const T& value) {
  std::memcpy(next, &value, sizeof value);
  next += sizeof value;
}

template <class T>
T take(const uint8_t*& next) {
  T value;
  std::memcpy(&value, next, sizeof value);
  next += sizeof value;
  return value;
}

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
  for (const GridLink& link : agent.base().links) {
    const std::array<int32_t, 4> ends{link.from.x, link.from.y, link.to.x, link.to.y};
    hash += checksum(&ends, sizeof ends, link.id);
  }
  return hash;
}

uint64_t hash_base(const World& world) {
  uint64_t hash = 0;
  for (const AgentWorld& agent : world.agents()) hash = hash_agent(agent, hash);
  return hash;
}

uint64_t hash_base(const MeshWorld& world) {
  uint64_t hash = 0;
  for (const MeshView& mesh : world.views()) {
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

template <class VisitRun, class VisitLink>
void for_each_record(const World& world, VisitRun visit_run, VisitLink visit_link) {
  world.for_each_net_edit([&](const NetEdit& edit) {
    visit_run({edit.agent, static_cast<uint16_t>(edit.first.x), static_cast<uint16_t>(edit.first.y),
               static_cast<uint16_t>(edit.length), edit.terrain});
  });
  world.for_each_switched_link([&](uint32_t id, bool on) { visit_link({id, on ? 1U : 0U}); });
}

template <class VisitRun, class VisitLink>
void for_each_record(const MeshWorld& world, VisitRun visit_run, VisitLink visit_link) {
  world.for_each_off(PF_EDIT_FACE, [&](uint32_t face) { visit_run({face}); });
  world.for_each_off(PF_EDIT_LINK, [&](uint32_t id) { visit_link({id, 0}); });
}

pf_status check_bytes(std::span<const uint8_t> bytes) {
  const size_t compared = std::min(bytes.size(), kMagic.size());
  if (!std::equal(kMagic.begin(), kMagic.begin() + compared, bytes.begin()))
    return PF_NOT_AN_ARTIFACT;
  if (bytes.size() < sizeof(Header)) return PF_TRUNCATED;
  const uint8_t* next = bytes.data();
  const auto header = take<Header>(next);
  if (header.version != kVersion) return PF_WRONG_VERSION;
  if (bytes.size() < saved_size(header)) return PF_TRUNCATED;
  const size_t covered = bytes.size() - sizeof(uint64_t);
  return bytes.size() == saved_size(header) &&
                 checksum(bytes.data(), covered) == load_word(&bytes[covered])
             ? PF_OK
             : PF_DAMAGED;
}

// `stage_run` and `stage_link` return a status, and the first failure ends the reading.
template <class StageRun, class StageLink>
pf_status read_records(std::span<const uint8_t> bytes, StageRun stage_run, StageLink stage_link) {
  const uint8_t* next = bytes.data();
  const auto header = take<Header>(next);
  pf_status status = PF_OK;
  for (uint32_t index = 0; index < header.run_count && status == PF_OK; ++index)
    status = stage_run(take<SavedRun>(next));
  for (uint32_t index = 0; index < header.link_count && status == PF_OK; ++index)
    status = stage_link(take<SavedLink>(next));
  return status == PF_OK || status == PF_OUT_OF_MEMORY ? status : PF_DAMAGED;
}

template <class AnyWorld>
pf_status check_save(const AnyWorld& world, std::span<const uint8_t> bytes) {
  if (const pf_status status = check_bytes(bytes); status != PF_OK) return status;
  const uint8_t* next = bytes.data();
  return take<Header>(next).base == hash_base(world) ? PF_OK : PF_WRONG_MAP;
}

template <class AnyWorld>
size_t write_save(const AnyWorld& world, std::span<uint8_t> bytes) {
  Header header{kMagic, kVersion};
  for_each_record(
      world, [&](SavedRun) { ++header.run_count; }, [&](SavedLink) { ++header.link_count; });
  const auto size = static_cast<size_t>(saved_size(header));
  if (bytes.size() < size) return size;

  header.base = hash_base(world);
  uint8_t* next = bytes.data();
  put(next, header);
  for_each_record(
      world, [&](SavedRun run) { put(next, run); }, [&](SavedLink link) { put(next, link); });
  put(next, checksum(bytes.data(), size - sizeof(uint64_t)));
  return size;
}

}  // namespace

size_t save_edits(const World& world, std::span<uint8_t> bytes) { return write_save(world, bytes); }

size_t save_edits(const MeshWorld& world, std::span<uint8_t> bytes) {
  return write_save(world, bytes);
}

pf_status stage_saved_edits(World& world, std::span<const uint8_t> bytes) {
  const size_t staged = world.staged_count();
  pf_status status = check_save(world, bytes);
  if (status == PF_OK) status = world.restore_all();
  if (status != PF_OK) return status;
  status = read_records(
      bytes,
      [&](SavedRun run) {
        return world.set({run.x, run.y, run.x + run.length - 1, run.y}, run.terrain, run.index);
      },
      [&](SavedLink link) { return world.switch_link(link.id, link.on != 0); });
  if (status != PF_OK) world.unstage(staged);
  return status;
}

pf_status stage_saved_edits(MeshWorld& world, std::span<const uint8_t> bytes) {
  const auto read = [&](auto act) {
    return read_records(
        bytes, [&](SavedRun run) { return act(PF_EDIT_FACE, run.index, false); },
        [&](SavedLink link) { return act(PF_EDIT_LINK, link.id, link.on != 0); });
  };
  // A mesh cannot take back what it has staged, so every record is checked first.
  const auto check = [&](pf_edit_kind kind, uint32_t index, bool) {
    return index < world.limit(kind) ? PF_OK : PF_DAMAGED;
  };
  pf_status status = check_save(world, bytes);
  if (status == PF_OK) status = read(check);
  if (status != PF_OK) return status;
  world.restore_all();
  return read(
      [&](pf_edit_kind kind, uint32_t index, bool on) { return world.set(kind, index, on); });
}

}  // namespace pf::rt
