// A world carves the merged faces, which know nothing of hills. So where it has changed them, each
// triangle of the source is cut down to the pieces that are left above it.
#include "runtime/mesh/walk/triangles.hpp"

#include <array>

#include "runtime/mesh/locate.hpp"

namespace pf::rt {
namespace {

/// A convex polygon: a triangle, less what three lines cut from it.
struct Part {
  struct Corner {
    RealPoint at;
    bool starts_wall;
  };

  std::array<Corner, 8> corners{};
  size_t count = 0;

  void add(Corner corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
  const Corner& after(size_t index) const { return corners[index + 1 < count ? index + 1 : 0]; }

  /// What lies to the left of a line. A side that runs along the line is kept as it is.
  Part left_of(const Corner& from, RealPoint to) const {
    const RealPoint along = unit(to - from.at);
    Part kept;
    for (size_t index = 0; index < count; ++index) {
      const Corner& own = corners[index];
      const double before = cross(along, own.at - from.at);
      const double beyond = cross(along, after(index).at - from.at);
      const bool is_kept = before >= -kSnapSteps;
      if (is_kept) kept.add(own);
      if (is_kept == (beyond >= -kSnapSteps)) continue;
      const double share = std::clamp(before / (before - beyond), 0.0, 1.0);
      kept.add({own.at + (after(index).at - own.at) * share,
                is_kept ? from.starts_wall : own.starts_wall});
    }
    return kept;
  }

  bool is_sliver() const {
    double twice_area = 0;
    double border = 0;
    for (size_t index = 0; index < count; ++index) {
      twice_area += cross(corners[index].at - corners[0].at, after(index).at - corners[0].at);
      border += length(after(index).at - corners[index].at);
    }
    return twice_area <= kSnapSteps * border;
  }
};

class TriangleList {
 public:
  TriangleList(const MeshView& mesh, const MeshView& unmerged, std::span<pf_mesh_triangle> out)
      : mesh_(mesh), detail_(mesh.built().detail()), unmerged_(unmerged), out_(out) {}

  size_t count() const { return count_; }

  void add_face(uint32_t face) {
    const MeshSurface& surface = mesh_.built().surface;
    const std::span<const uint32_t> over =
        surface.mesh != nullptr ? surface.over(face) : std::span<const uint32_t>(&face, 1);
    const bool is_changed =
        std::ranges::any_of(over, [&](uint32_t whole) { return has_changed(whole); });
    const std::span<const MeshEdge> edges = detail_.edges_of(face);
    for (size_t last = 2; last < edges.size(); ++last) {
      plane_ = {&edges[0], &edges[last - 1], &edges[last]};
      const Part triangle{
          {{{real(plane_[0]->from), last == 2 && plane_[0]->twin == kNoEdge},
            {real(plane_[1]->from), plane_[1]->twin == kNoEdge},
            {real(plane_[2]->from), last + 1 == edges.size() && plane_[2]->twin == kNoEdge}}},
          3};
      if (!is_changed) {
        add_part(triangle);
      } else if (!triangle.is_sliver()) {
        for (const uint32_t whole : over)
          mesh_.for_each_open_piece(whole, [&](uint32_t piece) { add_overlap(triangle, piece); });
      }
    }
  }

 private:
  bool has_changed(uint32_t whole) const {
    const MeshView& base = mesh_.built();
    bool has_new_wall = mesh_.is_closed(whole);
    for (uint32_t edge = base.faces[whole].first_edge;
         edge < base.faces[whole + 1].first_edge && !has_new_wall; ++edge)
      has_new_wall = base.edges[edge].twin != kNoEdge && mesh_.across(edge) == kNoEdge;
    return has_new_wall;
  }

  // A fan from the piece's centre has no flat triangles, in which a wall would be lost.
  void add_overlap(const Part& triangle, uint32_t piece) {
    const RealPoint centre = centre_of(mesh_, piece);
    for (uint32_t edge = mesh_.faces[piece].first_edge; edge < mesh_.faces[piece + 1].first_edge;
         ++edge) {
      const MeshEdge& own = mesh_.edges[edge];
      Part part{{{{centre, false},
                  {real(own.from), mesh_.across(edge) == kNoEdge},
                  {real(mesh_.end_of(own)), false}}},
                3};
      for (size_t side = 0; side < 3; ++side)
        part = part.left_of(triangle.corners[side], triangle.after(side).at);
      if (!part.is_sliver()) add_part(part);
    }
  }

  pf_position position_at(RealPoint point) const {
    const MeshPoint at = rounded(point);
    for (const MeshEdge* edge : plane_) {
      if (edge->from == at) return detail_.lattice.to_source(point, detail_.height_of(*edge));
    }
    return detail_.lattice.to_source(
        point, height_in_plane(detail_, *plane_[0], *plane_[1], *plane_[2], at));
  }

  // A flat mesh has its heights in the merged faces, and those do not have the source's numbers.
  uint32_t source_of(const pf_mesh_triangle& triangle) const {
    const uint32_t own = detail_.faces[plane_[0]->face].source;
    if (detail_.faces.data() == unmerged_.faces.data()) return own;
    const auto& [a, b, c, face, walls] = triangle;
    const MeshSpots spots = locate(unmerged_, {(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3,
                                               (a.height + b.height + c.height) / 3});
    return spots.empty() ? own : unmerged_.faces[spots.front().face].source;
  }

  void add_part(const Part& part) {
    const auto& corners = part.corners;
    for (size_t last = 2; last < part.count; ++last, ++count_) {
      if (count_ >= out_.size()) continue;
      const uint32_t walls = (last == 2 && corners[0].starts_wall ? 1 : 0) |
                             (corners[last - 1].starts_wall ? 2 : 0) |
                             (last + 1 == part.count && corners[last].starts_wall ? 4 : 0);
      out_[count_] = {position_at(corners[0].at), position_at(corners[last - 1].at),
                      position_at(corners[last].at), 0, walls};
      out_[count_].face = source_of(out_[count_]);
    }
  }

  const MeshView& mesh_;
  const MeshView& detail_;
  const MeshView& unmerged_;
  std::span<pf_mesh_triangle> out_;
  size_t count_ = 0;
  std::array<const MeshEdge*, 3> plane_{};  ///< Leave the corners of the source's triangle.
};

}  // namespace

size_t list_triangles(const MeshView& mesh, const MeshView& unmerged,
                      std::span<pf_mesh_triangle> out) {
  TriangleList list(mesh, unmerged, out);
  for (uint32_t face = 0; face < mesh.built().detail().face_count(); ++face) list.add_face(face);
  return list.count();
}

}  // namespace pf::rt
