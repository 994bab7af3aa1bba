// A* over samples (Lanthier, Maheshwari and Sack, 1997). Faces are convex, so each sample leads
// straight to all the others of the face beyond it. Samples are made when the search first meets
// their edge.
#pragma once

#include "runtime/base/node_heap.hpp"
#include "runtime/mesh/hpa/corridor.hpp"
#include "runtime/mesh/link_bounds.hpp"
#include "runtime/mesh/world/followers.hpp"

namespace pf::rt {

class RangeRegion;

class SampleSearch {
 public:
  /// `base` is the mesh as it was built. A failure leaves the room that there was.
  [[nodiscard]] bool reserve(const pf_allocator& allocator, const MeshView& base, MeshRoom room);

  void begin(const PricedMesh& ground, FacePoint start, FacePoint goal);
  /// To the cheapest point of a region, which must outlive the search.
  void begin(const PricedMesh& ground, FacePoint start, const RangeRegion& region);
  /// PF_OK at the goal, PF_NO_PATH, or PF_IN_PROGRESS after that many expansions.
  pf_status advance(uint64_t expansions);

  /// After PF_OK, where the path ends.
  MeshSpot end() const { return end_; }
  /// After PF_OK, once.
  void add_portals(Corridor& corridor);

  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  static constexpr uint32_t kStart = UINT32_MAX - 1;
  static constexpr uint32_t kGoal = 0;
  static constexpr uint32_t kJumped = kNoEdge - 1;

  /// The goal, then the ends of links, then samples.
  struct Node {
    RealPoint at;
    double cost;
    double rest;  ///< The heuristic, or negative until it is needed.
    uint32_t parent;
    /// A sample's edge in the face that it was reached over; kJumped if a link led here.
    uint32_t edge;
  };
  struct Row {
    uint32_t first = kNone;
    uint32_t count = 0;
  };

  uint32_t node_of(Vertex end) const { return 1 + end - ground_.mesh->first_link_end(); }
  void add_node(RealPoint at) { nodes_.push({at, HUGE_VAL, -1, kNone, kNoEdge}); }
  void set_off(const PricedMesh& ground, FacePoint start, FacePoint goal);
  void see_region(uint32_t face, uint32_t from, RealPoint at, double cost);
  void add_fine_samples(const EdgeSamples& samples);
  void add_feet(const EdgeSamples& samples);
  Row samples_of(uint32_t edge);
  void relax(uint32_t node, double cost, uint32_t parent, uint32_t edge);
  void cross_face(uint32_t face, uint32_t from, RealPoint at, double cost, uint32_t skipped);
  void expand(uint32_t node);

  PricedMesh ground_{};
  FacePoint start_{}, goal_{};
  const RangeRegion* region_ = nullptr;  ///< If set, `goal_` is its hub, and has no face.
  double goal_radius_ =
      0;  ///< The least that crossing from the region's rim to its hub would cost.
  MeshSpot end_{};
  LinkBounds bounds_;
  double fine_spacing_ = 0;  ///< Of the extra samples near a short trip, or zero.
  RealPoint middle_{};       ///< Of the trip.
  size_t spare_samples_ = 0, most_spare_samples_ = 0;  ///< Beyond one for each edge.
  size_t first_sample_ = 0;

  List<Node> nodes_;
  Buffer<Row> rows_;  ///< By the lesser of an edge and its twin.
  List<uint32_t> sampled_;
  NodeHeap open_;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
