// The ground that is in sight of a target, as wedges of faces. Cones spread from the target until
// they meet a wall or leave its range. A target inside an obstacle is not hidden by it: there the
// cones begin at the obstacle's walls, each direction at the first wall that it meets.
//
// The wedges can outnumber any fixed memory, so sight comes in sectors. The first is the whole
// turn, and one that does not fit is halved.
#pragma once

#include <optional>

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/cones.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::rt {

class TargetSight {
 public:
  /// The points of a face that lie in a wedge from the eye.
  struct Window {
    uint32_t face;
    uint32_t edge;  ///< By which sight enters the face, or kNoEdge if that holds the eye.
    Wedge wedge;
  };

  [[nodiscard]] bool allocate(const pf_allocator& allocator, uint32_t vertex_count,
                              uint32_t face_count);

  /// Looks from these spots, or from within an obstacle at `eye` if there are none. `reach` is in
  /// steps.
  void begin(const MeshView& mesh, MeshPoint eye, const MeshSpots& spots, double reach);
  /// Takes the wall nearest to `beside`, all the way round, as part of that obstacle.
  void add_outline(MeshSpot beside);
  /// PF_OK, PF_NO_PATH after the last, or PF_OUT_OF_NODES if even the thinnest does not fit.
  pf_status next_sector();

  MeshPoint eye() const { return eye_; }
  std::span<const Window> windows() const { return windows_; }
  std::span<const Window> windows_in(uint32_t face) const;

  // The viewer of cones.hpp.
  void see_face(uint32_t /*face*/, const Wedge& /*wedge*/) {}
  void see_vertex(uint32_t /*edge*/) {}
  void pass(const Cone& cone);
  uint32_t goal_face() const { return kNoFace; }

 private:
  bool spread();
  void enter_by_walls(const Wedge& sector);
  uint32_t first_wall_along(MeshPoint ray) const;
  Wedge wedge_of(uint32_t wall) const;
  double distance_to(uint32_t edge, MeshPoint point) const;

  List<Window> windows_;  ///< The queue of cones while they spread, and then in order of face.
  List<uint32_t> walls_;  ///< Those of the obstacle that face the eye and are in reach.

  const MeshView* mesh_ = nullptr;
  MeshPoint eye_{};
  MeshSpots spots_;
  double reach_ = 0;
  int32_t turned_ = 0;  ///< Where the next sector begins.
  int32_t width_ = 0;
  Wedge sector_{};
  bool has_room_ = true;
  bool has_every_wall_ = true;
};

}  // namespace pf::rt
