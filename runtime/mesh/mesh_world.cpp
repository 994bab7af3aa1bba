#include "runtime/mesh/mesh_world.hpp"

namespace pf::rt {

bool MeshWorld::Switches::allocate(const pf_allocator& allocator) {
  const size_t words = limit / 64 + 1;
  return staged.allocate(allocator, words, 0) && committed.allocate(allocator, words, 0) &&
         touched.allocate(allocator, words) && is_touched.allocate(allocator, words, 0);
}

void MeshWorld::Switches::stage(uint32_t word, uint64_t bits) {
  if (staged[word] == bits) return;
  staged[word] = bits;
  if (std::exchange(is_touched[word], uint8_t{1}) == 0) touched.push(word);
}

std::span<const uint64_t> MeshWorld::Switches::commit() {
  for (const uint32_t word : touched) {
    off_count += static_cast<size_t>(std::popcount(staged[word]) - std::popcount(committed[word]));
    committed[word] = staged[word];
    is_touched[word] = 0;
  }
  touched.clear();
  return {committed.data(), off_count > 0 ? committed.size() : 0};
}

pf_status MeshWorld::create(const pf_allocator& allocator, std::span<const MeshView> agents) {
  for (const MeshView& mesh : agents) {
    for (const MeshFace& face : mesh.faces.first(mesh.face_count()))
      faces_.limit = std::max(faces_.limit, face.source + 1);
    for (const MeshLinkRecord& link : mesh.links)
      links_.limit = std::max(links_.limit, link.id + 1);
  }
  if (!faces_.allocate(allocator) || !links_.allocate(allocator) ||
      !views_.allocate(allocator, agents.size()))
    return PF_OUT_OF_MEMORY;
  std::ranges::copy(agents, views_.begin());
  return PF_OK;
}

pf_status MeshWorld::set(pf_edit_kind kind, uint32_t index, bool on) {
  Switches& switches = kind == PF_EDIT_FACE ? faces_ : links_;
  if (index >= switches.limit) return PF_BAD_ARGUMENT;
  const uint64_t bit = uint64_t{1} << (index % 64);
  switches.stage(index / 64, (switches.staged[index / 64] & ~bit) | (on ? 0 : bit));
  return PF_OK;
}

void MeshWorld::restore_all() {
  for (Switches* switches : {&faces_, &links_}) {
    for (uint32_t word = 0; word < switches->staged.size(); ++word) switches->stage(word, 0);
  }
}

pf_status MeshWorld::commit() {
  if (faces_.touched.empty() && links_.touched.empty()) return PF_OK;
  const MeshOverlay overlay{faces_.commit(), links_.commit()};
  for (MeshView& view : views_) view.overlay = overlay;
  ++commit_count_;
  return PF_OK;
}

}  // namespace pf::rt
