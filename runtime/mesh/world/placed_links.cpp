#include "runtime/mesh/world/placed_links.hpp"

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/mesh/link_ends.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {

std::optional<MeshSpot> place_link_end(const BakedMesh& mesh, const pf_position& end) {
  if (const MeshSpots spots = locate(mesh.merged, end); !spots.empty()) return spots.front();
  if (mesh.radius_steps == 0) return std::nullopt;
  return moved_link_end(mesh.merged.unshrunk != nullptr ? *mesh.merged.unshrunk : mesh.merged,
                        mesh.merged, end,
                        2 * mesh.radius_steps / mesh.merged.lattice.steps_per_unit);
}

void PlacedLinks::bind(const pf_allocator& allocator, const BakedMesh& base, const MeshEdits& edits,
                       MeshCopy& mesh) {
  base_ = &base;
  edits_ = &edits;
  mesh_ = &mesh;
  linked_faces_ = GrowingList<uint32_t>(allocator);
  new_links_ = GrowingList<uint32_t>(allocator);
  parents_ = GrowingList<uint32_t>(allocator);
}

void PlacedLinks::clear() {
  for (const MeshLinkRecord& link : mesh_->links) {
    for (const uint32_t face : link.face) mesh_->pieces[face].link_end_count = 0;
  }
  mesh_->links.clear();
  mesh_->link_ends.clear();
  mesh_->islands.clear();
  mesh_->update_view();
}

// An end in a margin moves out of it, as the compiler moves one from beside a wall. An end under
// the obstacle itself is blocked.
std::optional<MeshSpot> PlacedLinks::stand_near(MeshSpot end, Cutters& cutters,
                                                bool& has_room) const {
  const MeshView& mesh = mesh_->view;
  if (const MeshSpots spots = open_spots_at(mesh, end, kSnapSteps); !spots.empty())
    return spots.front();
  if (base_->radius_steps == 0) return std::nullopt;
  const double reach = 2 * base_->radius_steps / mesh.lattice.steps_per_unit;
  return nearest_accepted(mesh, position_of(*mesh_->base, end), reach, [&](MeshSpot spot) {
    const MeshSpot whole = spot_in_base(mesh, spot);
    return in_sight(*mesh_->base, end, whole) &&
           !cutters.blocks(end.face, end.at, spot.at, has_room) &&
           !cutters.blocks(whole.face, end.at, spot.at, has_room);
  });
}

bool PlacedLinks::add(MeshLinkRecord link, std::array<MeshSpot, 2> ends, bool is_baked,
                      Cutters& cutters) {
  MeshCopy& mesh = *mesh_;
  bool has_room = true;
  for (MeshSpot& end : ends) {
    const std::optional<MeshSpot> moved = stand_near(end, cutters, has_room);
    if (!moved) return has_room;
    is_baked = is_baked && moved->at == end.at;
    end = *moved;
  }
  const size_t count = 2 * (mesh.links.size() + 1);
  if (!has_room ||
      (count > mesh.link_end_room &&
       !mesh.widen(&MeshCopy::link_end_room, mesh.link_end_room + 32)) ||
      !mesh.link_ends.reserve(count) || !mesh.islands.reserve(count) || !parents_.reserve(count) ||
      !linked_faces_.reserve(count) || !mesh.links.reserve(count / 2) ||
      !new_links_.reserve(count / 2)) {
    return false;
  }
  for (size_t side = 0; side < 2; ++side) {
    const auto vertex = static_cast<Vertex>(mesh.corner_room + mesh.link_ends.size());
    link.face[side] = ends[side].face;
    mesh.corners[vertex] = {ends[side].at};
    if (!mesh.heights.empty()) mesh.heights[vertex] = height_at(mesh.view, ends[side]);
    mesh.link_ends.add(vertex);
    const uint32_t whole = mesh.view.whole_face(ends[side].face);
    if (mesh.base->link_ends_in(whole).empty()) linked_faces_.add(whole);
  }
  if (!is_baked) new_links_.add(static_cast<uint32_t>(mesh.links.size()));
  mesh.links.add(link);
  return true;
}

void PlacedLinks::group_ends() {
  MeshCopy& mesh = *mesh_;
  const auto face_of = [&](Vertex end) { return mesh.view.spot_of(end).face; };
  std::ranges::sort(mesh.link_ends, {}, [&](Vertex end) { return std::pair(face_of(end), end); });
  for (uint32_t at = 0; at < mesh.link_ends.size(); ++at) {
    const uint32_t face = face_of(mesh.link_ends[at]);
    if (mesh.pieces[face].link_end_count++ == 0) mesh.faces[face].first_link_end = at;
  }
}

bool PlacedLinks::place(Cutters& cutters, CarvedMesh& carved) {
  const MeshView& baked = base_->merged;
  const std::span<const LinkState> states = edits_->links.committed();
  new_links_.clear();
  linked_faces_.clear();
  bool has_room = true;
  for (Vertex end = baked.first_link_end(); end < baked.corners.size() && has_room; end += 2) {
    const MeshLinkRecord& link = baked.links[baked.link_at(end)];
    has_room = (link.id < states.size() && states[link.id].is_off) ||
               add(link, {baked.spot_of(end), baked.spot_of(end + 1)}, true, cutters);
  }
  for (uint32_t id = 0; id < states.size() && has_room; ++id) {
    if (!states[id].is_added || states[id].is_off) continue;
    const pf_mesh_link& link = states[id].added;
    const std::optional<MeshSpot> from = place_link_end(*base_, link.from);
    const std::optional<MeshSpot> to = place_link_end(*base_, link.to);
    if (!from || !to) continue;
    has_room = add({*link_cost(baked.lattice, link.cost), id, link.one_way == 0 ? 1U : 0U},
                   {*from, *to}, false, cutters);
  }
  mesh_->update_view();
  group_ends();
  std::ranges::sort(linked_faces_);
  return has_room && carved.set_linked_faces(linked_faces_);
}

void PlacedLinks::number_islands() {
  MeshCopy& mesh = *mesh_;
  for (const MeshLinkRecord& link : mesh.links) {
    for (const uint32_t face : link.face) mesh.islands.add({mesh.faces[face].component});
  }
  std::ranges::sort(mesh.islands, {}, &MeshIsland::component);
  const auto repeats = std::ranges::unique(mesh.islands, {}, &MeshIsland::component);
  mesh.islands.truncate(mesh.islands.size() - repeats.size());
  mesh.update_view();

  DisjointSets sets({parents_.data(), mesh.islands.size()});
  const auto place_of = [&](uint32_t face) {
    return static_cast<uint32_t>(mesh.view.overlay.island_of(mesh.faces[face].component) -
                                 mesh.islands.data());
  };
  for (uint32_t MeshIsland::* number : {&MeshIsland::both_ways, &MeshIsland::either_way}) {
    for (const MeshLinkRecord& link : mesh.links) {
      if (link.two_way != 0 || number == &MeshIsland::either_way)
        sets.join(place_of(link.face[0]), place_of(link.face[1]));
    }
    for (uint32_t at = 0; at < mesh.islands.size(); ++at) mesh.islands[at].*number = sets.find(at);
  }
}

}  // namespace pf::rt
