#pragma once

#include "runtime/mesh/hpa/samples.hpp"
#include "runtime/mesh/mesh_path.hpp"

namespace pf::rt {

/// A rough path, as the edges that it crosses and the links that it takes.
class Corridor {
 public:
  struct Portal {
    uint32_t edge;  ///< Of the face that is left. For a link, the end that it is taken from.
    MeshPoint at;   ///< About where the path crosses.
    bool is_link = false;
  };

  /// Makes room for a path that crosses so many edges.
  [[nodiscard]] bool reserve(const pf_allocator& allocator, size_t size);

  void begin(const PricedMesh& ground);
  void add(Portal portal) { add_to(portals_, portal); }
  /// Fills `stops` with the cheapest path that it finds in and beside the corridor, and returns its
  /// cost. kNoCost if anything ran out of room.
  Cost pull_tight(MeshSpot start, MeshSpot goal, List<MeshStop>& stops);

 private:
  /// A point of the path. `next` is the first portal that is still to be crossed there.
  struct Bend {
    MeshPoint at;
    uint32_t next;
    uint32_t spoke;  ///< At a vertex, the edge that leaves it before the portal. Else kNoEdge.
    uint32_t face;
    uint32_t portal;  ///< That it lies on.
    double weight;    ///< Of the leg that leads to it.
  };

  const MeshView& mesh() const { return *ground_.mesh; }
  void add_to(List<Portal>& list, Portal portal);
  bool changes_weight(uint32_t edge) const;
  Bend crossing_of(uint32_t portal) const;
  void funnel_to(const Bend& end);
  double weight_of_leg(MeshPoint from, const Bend& to) const;
  Cost pull(MeshSpot start, MeshSpot goal);
  bool go_round_vertices();
  bool add_other_way(const Bend& bend, uint32_t first, uint32_t last);
  bool slide_crossings();
  Cost tighten_walk(MeshSpot start, MeshSpot goal, List<MeshStop>& stops);

  PricedMesh ground_{};
  List<Portal> portals_;
  List<Portal> walk_, rerouted_;  ///< A stretch between links.
  List<Bend> bends_;
  bool overflowed_ = false;
};

}  // namespace pf::rt
