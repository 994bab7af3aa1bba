// Each leg is walked from face to face. A path that runs along a border is in the cheaper area, and
// one that is in an area for no more than a rounding error has not entered it.
#include "runtime/mesh/areas/crossings.hpp"

#include "runtime/mesh/line_walk.hpp"
#include "runtime/mesh/mesh_path.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

class CrossingList {
 public:
  CrossingList(const MeshView& mesh, const AreaCosts& costs, std::span<pf_area_crossing> out)
      : mesh_(mesh), costs_(costs), out_(out) {}

  size_t count() const { return count_; }

  void enter(uint32_t face, RealPoint at, uint32_t point) {
    const uint32_t area = costs_.area_of(mesh_, face);
    if (count_ > 0 && area == area_) return;
    if (count_ < out_.size()) {
      // Rounding may have put the place just outside the face, which only gives it its height.
      const MeshSpot inside{settle(mesh_, face, nearest_in_face(mesh_, face, at)), face};
      out_[count_] = {mesh_.lattice.to_source(rounded(at), height_at(mesh_, inside)), point, area};
    }
    area_ = area;
    ++count_;
  }

  bool walk_leg(const pf_position& from, const pf_position& to, uint32_t point) {
    const MeshSpots goals = spots_meant_by(mesh_, to);
    for (const MeshSpot& start : spots_meant_by(mesh_, from)) {
      for (const MeshSpot& goal : goals) {
        if (const std::optional<SightLine> line = sight_line(mesh_, start, goal)) {
          walk(*line, goal.at, point, 2 * snap_steps(mesh_, from));
          return true;
        }
      }
    }
    return false;
  }

 private:
  uint32_t cheaper_side(uint32_t face, RealPoint from, RealPoint to, double slack) const {
    for (uint32_t edge = mesh_.faces[face].first_edge; edge < mesh_.faces[face + 1].first_edge;
         ++edge) {
      const MeshEdge& own = mesh_.edges[edge];
      const auto is_on_edge = [&](RealPoint at) {
        return distance_to_segment(real(own.from), real(mesh_.end_of(own)), at) <= slack;
      };
      if (mesh_.across(edge) != kNoEdge &&
          costs_.weight_of(mesh_, own.beyond) < costs_.weight_of(mesh_, face) && is_on_edge(from) &&
          is_on_edge(to)) {
        return own.beyond;
      }
    }
    return face;
  }

  void walk(const SightLine& line, MeshPoint to, uint32_t point, double slack) {
    const MeshPoint from = line.from.at;
    RealPoint last = real(from);
    const auto pass = [&](uint32_t face, RealPoint at) {
      while (length(at - last) > slack) {
        // Along a face's border, each edge may have another area beyond it.
        RealPoint next = at;
        for (const MeshEdge& edge : mesh_.edges_of(face)) {
          const RealPoint vertex = real(edge.from);
          if (length(vertex - last) > slack && length(vertex - at) < length(last - at) - 1 &&
              distance_to_segment(last, next, vertex) <= slack / 2) {
            next = vertex;
          }
        }
        enter(cheaper_side(face, last, next, slack), last, point);
        last = next;
      }
    };
    const auto change_face = [&](uint32_t exit, uint32_t /*entry*/, bool at_vertex) {
      const MeshEdge& edge = mesh_.edges[exit];
      const MeshPoint along = mesh_.end_of(edge) - edge.from;
      const double share = at_vertex ? 0
                                     : static_cast<double>(cross(to - from, from - edge.from)) /
                                           static_cast<double>(cross(to - from, along));
      pass(edge.face, real(edge.from) + real(along) * share);
    };
    pass(walk_line(mesh_, line.from, to, line.keep_left, change_face).face, real(to));
  }

  const MeshView& mesh_;
  const AreaCosts& costs_;
  std::span<pf_area_crossing> out_;
  size_t count_ = 0;
  uint32_t area_ = 0;
};

}  // namespace

std::optional<size_t> list_crossings(const MeshView& mesh, const AreaCosts& costs,
                                     std::span<const pf_position> points,
                                     std::span<pf_area_crossing> out) {
  CrossingList list(mesh, costs, out);
  const auto stand_at = [&](uint32_t point) {
    const MeshSpots spots = locate(mesh, points[point]);
    if (!spots.empty()) list.enter(spots.front().face, real(spots.front().at), point);
    return !spots.empty();
  };
  for (uint32_t point = 0; point + 1 < points.size(); ++point) {
    const bool is_sound = joined_by_link(mesh, points[point], points[point + 1])
                              ? (list.count() > 0 || stand_at(point)) && stand_at(point + 1)
                              : list.walk_leg(points[point], points[point + 1], point);
    if (!is_sound) return std::nullopt;
  }
  if (list.count() == 0 && !points.empty() && !stand_at(0)) return std::nullopt;
  return list.count();
}

}  // namespace pf::rt
