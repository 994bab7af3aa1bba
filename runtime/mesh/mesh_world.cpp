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

void MeshWorld::Switches::exchange() {
  for (const uint32_t word : touched) {
    off_count += static_cast<size_t>(std::popcount(staged[word]) - std::popcount(committed[word]));
    std::swap(staged[word], committed[word]);
  }
}

void MeshWorld::Switches::settle() {
  for (const uint32_t word : touched) {
    staged[word] = committed[word];
    is_touched[word] = 0;
  }
  touched.clear();
}

pf_status MeshWorld::create(const pf_allocator& allocator,
                            std::span<const std::reference_wrapper<const BakedMesh>> agents) {
  if (!agents_.allocate(allocator, agents.size())) return PF_OUT_OF_MEMORY;
  first_face_ = 1;
  for (size_t index = 0; index < agents.size(); ++index) {
    const BakedMesh& base = agents[index];
    agents_[index].base = &base;
    if (!agents_[index].margins.allocate(allocator, base)) return PF_OUT_OF_MEMORY;
    // An artifact that does not say how its source counts is judged by the faces that it has.
    if (base.source_end != 0) first_face_ = base.first_source;
    faces_.limit = std::max(faces_.limit, base.source_end);
    for (const MeshFace& face : base.unmerged.faces.first(base.unmerged.face_count())) {
      first_face_ = std::min(first_face_, face.source);
      faces_.limit = std::max(faces_.limit, face.source + 1);
    }
    for (const MeshLinkRecord& link : base.unmerged.links)
      links_.limit = std::max(links_.limit, link.id + 1);
  }
  return faces_.allocate(allocator) && links_.allocate(allocator) && update_views()
             ? PF_OK
             : PF_OUT_OF_MEMORY;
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

bool MeshWorld::update_views() {
  return std::ranges::all_of(agents_, [&](AgentMesh& agent) {
    return agent.margins.carve({faces_.off(), links_.off()}, agent.view);
  });
}

pf_status MeshWorld::commit() {
  if (faces_.touched.empty() && links_.touched.empty()) return PF_OK;
  // Even a commit that fails may move the carved meshes, under a search that runs in slices.
  ++commit_count_;
  for (Switches* switches : {&faces_, &links_}) switches->exchange();
  if (update_views()) {
    for (Switches* switches : {&faces_, &links_}) switches->settle();
    return PF_OK;
  }
  for (Switches* switches : {&faces_, &links_}) switches->exchange();
  update_views();
  return PF_OUT_OF_MEMORY;
}

}  // namespace pf::rt
