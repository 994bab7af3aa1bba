#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/locate.hpp"
#include "runtime/mesh/walk/follow_ground.hpp"

namespace pf::rt {

/// A vertex that a path passes, or a place where it crosses into another area.
struct MeshStop {
  MeshPoint at;
  Vertex vertex;
  bool jumped;              ///< The path came here by a link.
  uint32_t face = kNoFace;  ///< That holds it. Needed unless its vertex has a height.
  bool is_baked = false;  ///< An index found it, so its vertex is one of the mesh as it was built.

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a mesh is never a temporary.
  const MeshView& owner(const MeshView& mesh) const { return is_baked ? mesh.built() : mesh; }
  const MeshLinkRecord& link(const MeshView& mesh) const {
    return owner(mesh).links[owner(mesh).link_at(vertex)];
  }
};

/// An end of a path: where it was asked for, and where that is on the mesh.
struct MeshPathEnd {
  pf_position position;
  MeshSpot spot;
};

/// Turns the stops that a search found into waypoints.
class MeshPath {
 public:
  [[nodiscard]] bool reserve(const pf_allocator& allocator, size_t most_stops, size_t link_count);

  /// For a search to fill.
  List<MeshStop>& stops() { return stops_; }
  Cost cost(const MeshView& mesh, MeshPoint start, MeshPoint goal) const;
  /// Leaves out the stops that repeat or lie in line, unless a link starts or ends there.
  void trace(const MeshView& mesh, const MeshPathEnd& start, const MeshPathEnd& goal);

  /// Whether a changed mesh still has the way through the stops.
  bool can_be_followed(const MeshView& mesh, const MeshSpots& start, const MeshSpots& goal) const;

  /// Puts a straight walk from `point` before the traced path, once.
  void prepend(pf_position point);

  std::span<const pf_position> points() const { return points_; }
  std::span<const pf_link_use> links() const { return links_; }

  void set_ground_tolerance(double height) { ground_tolerance_ = height; }
  /// Writes the traced path, perhaps with more points that keep it to the ground.
  void write(const MeshView& mesh, bool follows_ground, PointWriter& out);
  /// The links, by their places among the points that were last written.
  std::span<const pf_link_use> written_links() const { return written_links_; }

 private:
  List<MeshStop> stops_;
  List<pf_position> points_;
  List<pf_link_use> links_, written_links_;
  double ground_tolerance_ = PF_GROUND_TOLERANCE;
};

/// Where a waypoint stands. One that was rounded to floats may be beside its corner, from where the
/// next leg clips the wall, so the corner itself then counts too.
MeshSpots spots_meant_by(const MeshView& mesh, const pf_position& waypoint);

/// Whether a link that can be taken leads from one position to the other.
bool joined_by_link(const MeshView& mesh, const pf_position& from, const pf_position& to);

/// Whether each waypoint is in sight of the one before, as the mesh and its overlay are now.
bool is_walkable(const MeshView& mesh, std::span<const pf_position> points);

}  // namespace pf::rt
