#include "runtime/mesh/carved_mesh.hpp"

#include "runtime/mesh/cones.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::rt {
namespace {

template <class T>
bool copy_into(GrowingList<T>& list, std::span<const T> items) {
  if (!list.resize(items.size())) return false;
  std::ranges::copy(items, list.begin());
  return true;
}

template <class T>
std::span<const T> span_of(const GrowingList<T>& list) {
  return {list.data(), list.size()};
}

}  // namespace

CarvedMesh::CarvedMesh(const pf_allocator& allocator)
    : edges_(allocator),
      faces_(allocator),
      pieces_(allocator),
      heights_(allocator),
      edge_heights_(allocator),
      links_(allocator),
      link_ends_(allocator),
      ring_(allocator),
      touched_(allocator),
      is_touched_(allocator) {}

bool CarvedMesh::copy_base() {
  const MeshView& base = *base_;
  if (!copy_into(edges_, base.edges) || !copy_into(faces_, base.faces) ||
      !copy_into(heights_, base.heights) || !copy_into(link_ends_, base.link_ends) ||
      !edge_heights_.resize(base.heights.empty() ? 0 : base.edges.size()) ||
      !pieces_.resize(base.face_count()) || !touched_.resize(base.face_count())) {
    return false;
  }
  for (uint32_t face = 0; face < base.face_count(); ++face) pieces_[face] = {face, kNoFace};
  for (uint32_t edge = 0; edge < edge_heights_.size(); ++edge) {
    edge_heights_[edge] = base.height_of(base.edges[edge]);
  }
  return is_touched_.assign(base.face_count(), 0);
}

bool CarvedMesh::reset(const MeshView& base, const MeshOverlay& overlay) {
  base_ = &base;
  if ((is_touched_.empty() && !copy_base()) || !copy_into(links_, base.links)) return false;
  for (; touched_count_ > 0; --touched_count_) {
    const uint32_t face = touched_[touched_count_ - 1];
    std::ranges::copy(base.edges_of(face), &edges_[base.faces[face].first_edge]);
    faces_[face] = base.faces[face];
    pieces_[face].next = kNoFace;
    is_touched_[face] = 0;
  }
  edges_.truncate(base.edges.size());
  faces_.truncate(base.faces.size());
  faces_[base.face_count()] = base.faces.back();
  pieces_.truncate(base.face_count());
  heights_.truncate(base.heights.size());
  edge_heights_.truncate(base.edges.size());
  link_ends_.truncate(base.link_ends.size());
  view_ = base;
  view_.overlay = overlay;
  update_view();
  return true;
}

void CarvedMesh::update_view() {
  view_.edges = span_of(edges_);
  view_.faces = span_of(faces_);
  view_.overlay.pieces = span_of(pieces_);
  view_.heights = span_of(heights_);
  view_.edge_heights = span_of(edge_heights_);
  view_.links = span_of(links_);
  view_.link_ends = span_of(link_ends_);
}

void CarvedMesh::touch(uint32_t face) {
  if (face < base_->face_count() && std::exchange(is_touched_[face], uint8_t{1}) == 0) {
    touched_[touched_count_++] = face;
  }
}

// A closed face is never crossed, so it need not follow the changes on this side.
CarvedMesh::Side CarvedMesh::side_at(uint32_t edge) const {
  return {edges_[edge].from, edges_[edge].vertex, view_.across(edge)};
}

// Returns kNoFace if there is no memory. The piece's sides are still to be set.
uint32_t CarvedMesh::add_piece(uint32_t whole) {
  const auto piece = static_cast<uint32_t>(pieces_.size());
  const auto first_edge = static_cast<uint32_t>(edges_.size());
  if (!edges_.resize(first_edge + 3) || !faces_.push({first_edge + 3}) ||
      !pieces_.push({whole, pieces_[whole].next})) {
    return kNoFace;
  }
  pieces_[whole].next = piece;
  faces_[piece] = base_->faces[whole];
  faces_[piece].first_edge = first_edge;
  update_view();
  return piece;
}

void CarvedMesh::join(uint32_t edge, uint32_t twin) {
  for (const auto& [own, other] : {std::pair(edge, twin), std::pair(twin, edge)}) {
    touch(edges_[own].face);
    edges_[own].twin = other;
    edges_[own].beyond = edges_[other].face;
    edges_[own].pocket_rest = UINT32_MAX;
  }
}

void CarvedMesh::set_sides(uint32_t piece, const Side& first, const Side& second,
                           const Side& third) {
  const uint32_t first_edge = faces_[piece].first_edge;
  uint32_t edge = first_edge;
  for (const Side* side : {&first, &second, &third}) {
    const uint32_t next = side == &third ? first_edge : edge + 1;
    edges_[edge] = {side->from, side->vertex, next, kNoEdge, piece, kNoFace, UINT32_MAX};
    if (side->twin != kNoEdge) join(edge, side->twin);
    ++edge;
  }
}

// Cuts off one corner after another. Where it can, it makes the fan of triangles that the face's
// heights are read from.
bool CarvedMesh::break_up(uint32_t face) {
  if (face >= base_->face_count() || pieces_[face].next != kNoFace) return true;
  ring_.clear();
  for (uint32_t edge = faces_[face].first_edge; edge < faces_[face + 1].first_edge; ++edge) {
    if (!ring_.push(side_at(edge))) return false;
  }
  touch(face);
  faces_[face].source = kNoFace;
  for (size_t at = 0; ring_.size() >= 3;) {
    const auto side = [&](size_t offset) -> Side& { return ring_[(at + offset) % ring_.size()]; };
    const bool is_last = ring_.size() == 3;
    // Vertices may lie in line, and neither the corner nor what is left may be flat.
    if (!is_last && (side_of(side(0).from, side(1).from, side(2).from) == 0 ||
                     side_of(side(0).from, side(2).from, side(3).from) == 0)) {
      ++at;
      continue;
    }
    const uint32_t piece = add_piece(face);
    if (piece == kNoFace) return false;
    set_sides(piece, side(0), side(1), is_last ? side(2) : Side{side(2).from, side(2).vertex});
    side(0).twin = faces_[piece].first_edge + 2;
    std::copy(&side(1) + 1, ring_.end(), &side(1));
    ring_.truncate(ring_.size() - 1);
    at = 0;
  }
  return true;
}

bool CarvedMesh::split_piece(uint32_t piece, MeshPoint point) {
  const uint32_t edge = faces_[piece].first_edge;
  const Side sides[] = {side_at(edge), side_at(edge + 1), side_at(edge + 2)};
  const uint32_t parts[] = {piece, add_piece(pieces_[piece].whole),
                            add_piece(pieces_[piece].whole)};
  if (parts[1] == kNoFace || parts[2] == kNoFace) return false;
  for (size_t i = 0; i < 3; ++i) {
    const Side& next = sides[(i + 1) % 3];
    set_sides(parts[i], sides[i], {next.from, next.vertex}, {point});
  }
  for (size_t i = 0; i < 3; ++i) {
    join(faces_[parts[i]].first_edge + 1, faces_[parts[(i + 1) % 3]].first_edge + 2);
  }
  return true;
}

// Splits the piece of `edge`. The two halves of the edge are left as walls, each the first edge of
// its piece. The old piece has the first half; returns the new one, or kNoFace.
uint32_t CarvedMesh::split_one_side(uint32_t edge, MeshPoint point) {
  const uint32_t piece = edges_[edge].face;
  const Side own = side_at(edge);
  const Side after = side_at(edges_[edge].next);
  const Side before = side_at(view_.previous(edge));
  const uint32_t added = add_piece(pieces_[piece].whole);
  if (added == kNoFace) return kNoFace;
  set_sides(piece, {own.from, own.vertex}, {point}, before);
  set_sides(added, {point}, after, {before.from, before.vertex, faces_[piece].first_edge + 1});
  return added;
}

bool CarvedMesh::split_edge(uint32_t edge, MeshPoint point) {
  const uint32_t twin = view_.across(edge);
  const uint32_t near = edges_[edge].face;
  const uint32_t far = edges_[edge].beyond;
  const uint32_t near_added = split_one_side(edge, point);
  if (near_added == kNoFace || twin == kNoEdge) return near_added != kNoFace;
  const uint32_t far_added = split_one_side(twin, point);
  if (far_added == kNoFace) return false;
  join(faces_[near].first_edge, faces_[far_added].first_edge);
  join(faces_[near_added].first_edge, faces_[far].first_edge);
  return true;
}

void CarvedMesh::flip(uint32_t edge) {
  const uint32_t twin = edges_[edge].twin;
  const uint32_t near = edges_[edge].face;
  const uint32_t far = edges_[twin].face;
  const Side ring[] = {side_at(view_.previous(edge)), side_at(edges_[twin].next),
                       side_at(view_.previous(twin)), side_at(edges_[edge].next)};
  set_sides(near, ring[0], ring[1], {ring[2].from, ring[2].vertex});
  set_sides(far, ring[2], ring[3], {ring[0].from, ring[0].vertex, faces_[near].first_edge + 2});
}

bool CarvedMesh::finish() {
  if (!heights_.empty()) {
    if (!edge_heights_.resize(edges_.size())) return false;
    for (size_t edge = base_->edges.size(); edge < edges_.size(); ++edge) {
      edge_heights_[edge] =
          height_at(*base_, {edges_[edge].from, pieces_[edges_[edge].face].whole});
    }
  }
  if (!number_vertices() || !move_links()) return false;
  update_view();
  return true;
}

// A search needs room for each vertex that has a number, so only the reflex ones get their own.
bool CarvedMesh::number_vertices() {
  const auto number_fan = [&](uint32_t edge) {
    for_each_edge_around(view_, edge,
                         [&](uint32_t turned) { edges_[turned].vertex = view_.vertex_count; });
    ++view_.vertex_count;
    return heights_.empty() || heights_.push(edge_heights_[edge]);
  };
  const auto first = static_cast<uint32_t>(base_->edges.size());
  for (uint32_t edge = first; edge < edges_.size(); ++edge) {
    if (edges_[edge].vertex != kNoVertex || view_.is_closed(edges_[edge].face)) continue;
    if (view_.across(edge) == kNoEdge && is_reflex(view_, edge) && !number_fan(edge)) return false;
  }
  view_.overlay.plain_vertex = view_.vertex_count++;
  for (uint32_t edge = first; edge < edges_.size(); ++edge) {
    if (edges_[edge].vertex == kNoVertex) edges_[edge].vertex = view_.overlay.plain_vertex;
  }
  return heights_.empty() || heights_.push(0);
}

// An end that no open piece holds stays with the whole face, which is closed.
bool CarvedMesh::move_links() {
  for (uint32_t piece = base_->face_count(); piece < view_.face_count(); ++piece) {
    faces_[piece].first_link_end = static_cast<uint32_t>(link_ends_.size());
    if (view_.is_closed(piece)) continue;
    for (const Vertex end : base_->link_ends_in(pieces_[piece].whole)) {
      uint32_t& face = links_[base_->link_at(end)].face[(end - base_->first_link_end()) % 2];
      if (face != pieces_[piece].whole || depth_in(view_, piece, base_->corners[end].at) < 0) {
        continue;
      }
      face = piece;
      if (!link_ends_.push(end)) return false;
    }
  }
  faces_[view_.face_count()].first_link_end = static_cast<uint32_t>(link_ends_.size());
  return true;
}

}  // namespace pf::rt
