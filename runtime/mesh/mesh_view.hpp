#pragma once

#include <algorithm>
#include <span>

#include "runtime/base/vectors.hpp"
#include "runtime/mesh/lattice.hpp"

namespace pf::rt {

inline constexpr uint32_t kNoEdge = UINT32_MAX;
inline constexpr uint32_t kNoFace = UINT32_MAX;
inline constexpr Cost kMaxMeshLinkCost = Cost{1} << 46;

/// One side of a face, which lies to its left. A face's edges are adjacent and in order.
struct MeshEdge {
  MeshPoint from;
  Vertex vertex;  ///< At `from`. Faces that touch only at a point do not share a vertex.
  uint32_t next;
  uint32_t twin;  ///< The same edge in the face beyond, or kNoEdge at a wall.
  uint32_t face;
  uint32_t beyond;  ///< The twin's face, or kNoFace.
  /// If this edge leads into a dead end, that holds `beyond` and this many more faces, and no link.
  /// Otherwise it is the largest number.
  uint32_t pocket_rest;

  /// Whether crossing it can be a step towards `goal`, which is a face or else kNoFace for any.
  bool leads_to(uint32_t goal) const {
    return twin != kNoEdge && (goal - beyond <= pocket_rest || goal == kNoFace);
  }
};

/// Convex and counter-clockwise. Faces are numbered depth first.
struct MeshFace {
  uint32_t first_edge;
  uint32_t first_link_end;
  uint32_t component;  ///< Shared by the faces that can be walked between.
  uint32_t island;     ///< The same, with every link taken both ways.
  uint32_t source;     ///< The number by which a world closes it, or kNoFace if carved away.
};

/// A vertex where a shortest path can bend: a reflex one, or the end of a link.
struct MeshCorner {
  MeshPoint at;
  MeshPoint wall_out, wall_in;  ///< Along its walls, away from it. Zero if any line is tangent.
};

/// Link k runs from link end 2k to link end 2k + 1.
struct MeshLinkRecord {
  Cost cost;
  uint32_t id;
  uint32_t two_way;
  uint32_t face[2];

  double steps() const { return static_cast<double>(cost) / kCostPerStep; }
};

/// Square cells over the mesh, each listing the faces that touch it.
struct FaceGrid {
  uint32_t shift = 0;  ///< A cell is 2 to this power steps wide.
  uint32_t columns = 0;
  uint32_t rows = 0;
  std::span<const uint32_t> first;
  std::span<const uint32_t> faces;

  static FaceGrid over(MeshPoint extent, uint32_t shift) {
    return {shift, (extent.x >> shift) + 1U, (extent.y >> shift) + 1U};
  }
  std::span<const uint32_t> at(uint32_t column, uint32_t row) const {
    const size_t cell = size_t{row} * columns + column;
    return faces.subspan(first[cell], first[cell + 1] - first[cell]);
  }
  /// `point` must be within the mesh's extent.
  std::span<const uint32_t> at(MeshPoint point) const {
    return at(point.x >> shift, point.y >> shift);
  }
};

/// What a world keeps for each face. Pieces are faces too, numbered after all of the mesh's own.
struct MeshPiece {
  uint32_t whole;  ///< The face that this is a piece of, or itself.
  uint32_t next;   ///< The whole face's first piece, or the piece after this one; else kNoFace.
  uint32_t link_end_count;
};

/// In a world, a component that has a link's end, and the components that links join it to.
struct MeshIsland {
  uint32_t component;
  uint32_t both_ways;   ///< Shared by those that two-way links join.
  uint32_t either_way;  ///< The same, with every link taken both ways.
};

struct MeshView;

/// How a mesh differs from the one that was built.
struct MeshOverlay {
  /// Null unless it differs. Floors and heights are always read from there.
  const MeshView* base = nullptr;
  /// These three are empty unless it is a world's mesh, whose faces have no `island` of their own.
  std::span<const MeshPiece> pieces;    ///< By face.
  std::span<const MeshIsland> islands;  ///< In order of component.
  /// For an edge of the base, its first part, which is itself while its face is whole. For a part,
  /// the next, or kNoEdge.
  std::span<const uint32_t> next_part;
  /// A bit for each source face that one query may not enter, or empty if there are none. Unlike
  /// those that a world removes, they still have edges that lead into them.
  std::span<const uint64_t> closed_faces;

  bool closes(uint32_t source) const {
    return source / 64 < closed_faces.size() &&
           (closed_faces[source / 64] >> (source % 64) & 1) != 0;
  }
  const MeshIsland* island_of(uint32_t component) const {
    const auto found = std::ranges::lower_bound(islands, component, {}, &MeshIsland::component);
    return found != islands.end() && found->component == component ? &*found : nullptr;
  }
};

/// A point, and an open face that holds it, perhaps on its border.
struct MeshSpot {
  MeshPoint at;
  uint32_t face;
  uint32_t below = kNoFace;  ///< The face of the mesh's surface that holds it, if that is known.
};

/// Lengths lie in the ground plane, so searches use faces that are merged whatever their slope. The
/// heights then come from a finer mesh of the same ground.
struct MeshSurface {
  const MeshView* mesh = nullptr;
  std::span<const uint32_t> first;
  std::span<const uint32_t> faces;
  std::span<const uint32_t> walls;  ///< By merged edge, if it is a wall: the one that it starts on.

  /// The merged faces that share some ground with a face of `mesh`.
  std::span<const uint32_t> over(uint32_t face) const {
    return {faces.data() + first[face], faces.data() + first[face + 1]};
  }
};

/// A navigation mesh as one agent sees it.
struct MeshView {
  Lattice lattice;
  MeshPoint extent{};  ///< No vertex lies beyond.
  uint32_t vertex_count = 0;
  std::span<const MeshEdge> edges;
  std::span<const MeshFace> faces;      ///< And one more, which ends the last one's lists.
  std::span<const MeshCorner> corners;  ///< The first vertices: reflex ones, then link ends.
  /// By vertex; empty if the mesh is flat. It is NaN for a vertex that carving made.
  std::span<const double> heights;
  /// By edge: its face's height at the vertex that it leaves. Empty unless the mesh has steps,
  /// where the faces round one vertex differ.
  std::span<const double> edge_heights;
  std::span<const MeshLinkRecord> links;
  std::span<const Vertex> link_ends;  ///< Grouped by face.
  FaceGrid grid;
  MeshOverlay overlay;
  MeshSurface surface;  ///< Has no mesh if these faces have the ground's heights themselves.
  /// The ground before the agent's radius was taken from it. Null if the agent has none, or if the
  /// artifact does not hold it.
  const MeshView* unshrunk = nullptr;

  /// The mesh whose faces follow the ground's heights.
  const MeshView& detail() const { return surface.mesh != nullptr ? *surface.mesh : *this; }
  /// The mesh as it was built.
  const MeshView& built() const { return overlay.base != nullptr ? *overlay.base : *this; }
  uint32_t face_count() const { return static_cast<uint32_t>(faces.size()) - 1; }
  std::span<const MeshEdge> edges_of(uint32_t face) const {
    return {edges.data() + faces[face].first_edge, edges.data() + faces[face + 1].first_edge};
  }
  MeshPoint end_of(const MeshEdge& edge) const { return edges[edge.next].from; }
  uint32_t previous(uint32_t edge) const {
    const uint32_t face = edges[edge].face;
    return (edge == faces[face].first_edge ? faces[face + 1].first_edge : edge) - 1;
  }
  double height_of(Vertex vertex) const { return heights.empty() ? 0 : heights[vertex]; }
  /// `edge` must be one of `edges`, and not a copy.
  double height_of(const MeshEdge& edge) const {
    return edge_heights.empty() ? height_of(edge.vertex)
                                : edge_heights[static_cast<size_t>(&edge - edges.data())];
  }

  /// For a face that an open one leads to, this is the same as `is_closed`, and quicker.
  bool is_excluded(uint32_t face) const {
    return !overlay.closed_faces.empty() && overlay.closes(faces[face].source);
  }
  bool is_closed(uint32_t face) const {
    return overlay.base != nullptr && (faces[face].source == kNoFace || is_excluded(face));
  }
  uint32_t whole_face(uint32_t face) const {
    return overlay.pieces.empty() ? face : overlay.pieces[face].whole;
  }
  /// Calls `visit` with each piece of a face that the grid lists, or with the face if it is whole.
  template <class Visit>
  void for_each_piece(uint32_t face, Visit visit) const {
    const bool is_whole = overlay.pieces.empty() || overlay.pieces[face].next == kNoFace;
    for (face = is_whole ? face : overlay.pieces[face].next; face != kNoFace;
         face = is_whole ? kNoFace : overlay.pieces[face].next) {
      visit(face);
    }
  }
  template <class Visit>
  void for_each_open_piece(uint32_t face, Visit visit) const {
    for_each_piece(face, [&](uint32_t piece) {
      if (!is_closed(piece)) visit(piece);
    });
  }
  /// Calls `visit` with each edge that now lies along an edge of the base, in no set order.
  template <class Visit>
  void for_each_part(uint32_t base_edge, Visit visit) const {
    for (uint32_t part = overlay.next_part.empty() ? base_edge : overlay.next_part[base_edge];
         part != kNoEdge; part = part == base_edge ? kNoEdge : overlay.next_part[part]) {
      visit(part);
    }
  }
  /// The edge's twin, or kNoEdge if a wall or a closed face is in the way.
  uint32_t across(uint32_t edge) const {
    const uint32_t twin = edges[edge].twin;
    return twin == kNoEdge || is_excluded(edges[edge].beyond) ? kNoEdge : twin;
  }
  /// The next edge that leaves the same vertex, or kNoEdge if the way round is shut.
  uint32_t rotated(uint32_t edge, bool counter_clockwise) const {
    if (counter_clockwise) return across(previous(edge));
    const uint32_t twin = across(edge);
    return twin == kNoEdge ? kNoEdge : edges[twin].next;
  }
  /// A line runs along `heading` through the face of `edge` to its vertex, which is a corner.
  /// Whether the line is tangent there, and turning round the corner can lead to face `goal`.
  bool can_turn(uint32_t edge, MeshPoint heading, uint32_t goal) const {
    const MeshCorner& corner = corners[edges[edge].vertex];
    const int64_t out = cross(heading, corner.wall_out);
    const int64_t in = cross(heading, corner.wall_in);
    return ((out | in) >= 0 && edges[previous(edge)].leads_to(goal)) ||
           ((-out | -in) >= 0 && edges[edge].leads_to(goal));
  }

  Vertex first_link_end() const { return static_cast<Vertex>(corners.size() - 2 * links.size()); }
  bool is_link_end(Vertex vertex) const {
    return vertex >= first_link_end() && vertex < corners.size();
  }
  std::span<const Vertex> link_ends_in(uint32_t face) const {
    const uint32_t first = faces[face].first_link_end;
    const uint32_t count = overlay.pieces.empty() ? faces[face + 1].first_link_end - first
                                                  : overlay.pieces[face].link_end_count;
    return count != 0 ? link_ends.subspan(first, count) : std::span<const Vertex>();
  }
  /// The first end of the link with this id, or kNoVertex. Links are in order of their ids.
  Vertex end_of_link(uint32_t id) const {
    const auto link = std::ranges::lower_bound(links, id, {}, &MeshLinkRecord::id);
    if (link == links.end() || link->id != id) return kNoVertex;
    return first_link_end() + 2 * static_cast<Vertex>(link - links.begin());
  }
  uint32_t link_at(Vertex end) const { return (end - first_link_end()) / 2; }
  Vertex other_end(Vertex end) const { return first_link_end() + ((end - first_link_end()) ^ 1); }
  MeshSpot spot_of(Vertex end) const {
    return {corners[end].at, links[link_at(end)].face[(end - first_link_end()) % 2]};
  }
  /// Whether the link with this end can be taken from it.
  bool can_jump_from(Vertex end) const {
    return (end < other_end(end) || links[link_at(end)].two_way != 0) &&
           !is_excluded(spot_of(end).face) && !is_excluded(spot_of(other_end(end)).face);
  }
};

/// Negative outside the face, zero on its border and positive inside.
inline int64_t depth_in(const MeshView& mesh, uint32_t face, MeshPoint point) {
  const std::span<const MeshEdge> edges = mesh.edges_of(face);
  MeshPoint from = edges.back().from - point;
  int64_t least = INT64_MAX;
  for (const MeshEdge& edge : edges) {
    least = std::min(least, cross(from, edge.from - point));
    from = edge.from - point;
  }
  return least;
}

/// Whether the depth is not negative. Faces of up to six sides all take the same branches, since no
/// predictor could learn how many a face has.
PF_INLINE bool face_holds(const MeshView& mesh, uint32_t face, MeshPoint point) {
  const std::span<const MeshEdge> edges = mesh.edges_of(face);
  const size_t last = edges.size() - 1;
  if (last > 5) [[unlikely]]
    return depth_in(mesh, face, point) >= 0;
  const MeshPoint a = edges[0].from - point, b = edges[1].from - point, c = edges[2].from - point;
  const MeshPoint d = edges[std::min<size_t>(3, last)].from - point;
  const MeshPoint e = edges[std::min<size_t>(4, last)].from - point;
  const MeshPoint f = edges[last].from - point;
  return (cross(a, b) | cross(b, c) | cross(c, d) | cross(d, e) | cross(e, f) | cross(f, a)) >= 0;
}

inline RealPoint centre_of(const MeshView& mesh, uint32_t face) {
  RealPoint sum{};
  for (const MeshEdge& edge : mesh.edges_of(face)) sum = sum + real(edge.from);
  return sum * (1 / static_cast<double>(mesh.edges_of(face).size()));
}

/// Checks every index and every geometric fact that queries rely on to end.
bool is_sound(const MeshView& mesh);

}  // namespace pf::rt
