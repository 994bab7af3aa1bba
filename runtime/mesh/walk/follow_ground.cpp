// Along a straight leg, the ground's slope changes only where the leg crosses an edge, or a
// diagonal of a face's fan. Those crossings make an exact profile, which is thinned as it is
// walked: a segment grows for as long as its slope passes near every crossing that it skips.
#include "runtime/mesh/walk/follow_ground.hpp"

#include "runtime/mesh/line_walk.hpp"
#include "runtime/mesh/mesh_path.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

struct ProfilePoint {
  double gone;  // Lattice steps along the leg.
  RealPoint at;
  double height;
};

class LegProfile {
 public:
  LegProfile(const MeshView& mesh, MeshPoint from, MeshPoint to, double height, double tolerance,
             PointWriter& out)
      : mesh_(mesh),
        from_(from),
        heading_(to - from),
        tolerance_(std::max(tolerance, kSnapSteps / mesh.lattice.steps_per_unit)),
        out_(out),
        anchor_(point_at(real(from), height)),
        last_(anchor_) {}

  // Goes to where the line crosses `edge`, or to the vertex that it leaves, in the same face.
  void go_to(uint32_t edge, bool at_vertex) {
    const MeshEdge& own = mesh_.edges[edge];
    go_to(own.face, at_vertex ? point_at(real(own.from), mesh_.height_of(own))
                              : crossing(own, mesh_.edges[own.next]));
  }
  void go_to(MeshSpot spot) {
    go_to(spot.face, point_at(real(spot.at), height_in_face(mesh_, spot)));
  }
  void end_at(double height) { add(point_at(real(from_ + heading_), height)); }

  void write_last() {
    if (last_.gone == anchor_.gone && last_.height == anchor_.height) return;
    out_.add(mesh_.lattice.to_source(last_.at, last_.height));
    anchor_ = last_;
    least_slope_ = -HUGE_VAL;
    most_slope_ = HUGE_VAL;
  }

 private:
  ProfilePoint point_at(RealPoint at, double height) const {
    return {length(at - real(from_)), at, height};
  }
  int64_t side(const MeshEdge& edge) const { return cross(heading_, edge.from - from_); }

  // The two vertices must be on either side of the line.
  ProfilePoint crossing(const MeshEdge& a, const MeshEdge& b) const {
    const double share =
        static_cast<double>(side(a)) / static_cast<double>(cross(heading_, a.from - b.from));
    const double base = mesh_.height_of(a);
    return point_at(real(a.from) + real(b.from - a.from) * share,
                    base + (mesh_.height_of(b) - base) * share);
  }

  void go_to(uint32_t face, const ProfilePoint& point) {
    const std::span<const MeshEdge> edges = mesh_.edges_of(face);
    const int64_t apex_side = side(edges[0]);
    for (size_t i = 2; i + 1 < edges.size() && apex_side != 0; ++i) {
      const MeshEdge& end = edges[apex_side > 0 ? i : edges.size() - i];
      if (apex_side > 0 ? side(end) > 0 : side(end) < 0) continue;
      const ProfilePoint fold = crossing(edges[0], end);
      const bool is_ahead = dot(fold.at - last_.at, real(heading_)) > 0;
      if (is_ahead && fold.gone < point.gone) add(fold);
    }
    add(point);
  }

  void add(const ProfilePoint& point) {
    // The two sides of a step are at one place, and their slope is just very steep.
    const auto slope = [&](double lift) {
      return (point.height + lift - anchor_.height) / std::max(point.gone - anchor_.gone, 0x1p-10);
    };
    if (slope(0) < least_slope_ || slope(0) > most_slope_) write_last();
    least_slope_ = std::max(least_slope_, slope(-tolerance_));
    most_slope_ = std::min(most_slope_, slope(tolerance_));
    last_ = point;
  }

  const MeshView& mesh_;
  MeshPoint from_, heading_;
  double tolerance_;
  PointWriter& out_;
  ProfilePoint anchor_, last_;  // The segment so far.
  double least_slope_ = -HUGE_VAL;
  double most_slope_ = HUGE_VAL;
};

}  // namespace

void follow_ground(const MeshView& detail, const pf_position& from, const pf_position& to,
                   double tolerance, PointWriter& out) {
  const MeshSpots goals = spots_meant_by(detail, to);
  for (const MeshSpot& start : spots_meant_by(detail, from)) {
    for (const MeshSpot& goal : goals) {
      const std::optional<SightLine> line = sight_line(detail, start, goal);
      if (!line) continue;
      LegProfile profile(detail, start.at, goal.at, from.height, tolerance, out);
      profile.go_to(line->from);
      const auto change_face = [&](uint32_t exit, uint32_t entry, bool at_vertex) {
        profile.go_to(exit, at_vertex);
        // A point that was rounded off the line could hide behind a corner that the line grazes.
        if (at_vertex && detail.edges[exit].from != start.at && is_corner(detail, exit))
          profile.write_last();
        profile.go_to(entry, at_vertex);
      };
      const LineEnd end = walk_line(detail, line->from, goal.at, line->keep_left, change_face);
      profile.go_to({goal.at, end.face});
      return profile.end_at(to.height);
    }
  }
}

}  // namespace pf::rt
