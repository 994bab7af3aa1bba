// Prices the ways from one point across a leaf of the cluster tree that obstacles have cut into
// pieces, or that holds the ends of links.
//
// It is Dijkstra's search over the edges between pieces. Each edge keeps the funnel that the first
// good way through it has, so a way goes straight across many pieces and bends only at corners. A
// funnel remembers two vertices on each side, which is near enough for a plan.
#pragma once

#include <array>

#include "runtime/base/node_heap.hpp"
#include "runtime/mesh/hpa/corridor.hpp"
#include "runtime/mesh/world/followers.hpp"

namespace pf::rt {

class LeafSearch {
 public:
  /// `base` is the mesh as it was built. A failure leaves the room that there was.
  [[nodiscard]] bool reserve(const pf_allocator& allocator, const MeshView& base, MeshRoom room);

  /// Reaches all that it can of the start's leaf. kBackward takes links against their direction.
  void flood(const PricedMesh& ground, FacePoint start, Side side);
  /// In steps, and infinite if the point was not reached.
  double cost_to(FacePoint point) const { return weight_ * best_way_to(point).length; }
  /// Adds the portals of the way to a point; or after a flood with kBackward, of the way from it.
  /// False if there is none.
  bool add_portals(FacePoint point, Corridor& corridor);
  uint64_t expanded() const { return expanded_; }

 private:
  static constexpr uint32_t kStart = UINT32_MAX;

  /// A point where ways bend, and the length of the way there.
  struct Root {
    RealPoint at;
    double length;

    Root towards(RealPoint point) const { return {point, length + rt::length(point - at)}; }
  };
  /// The ways into a piece over one edge. Each pair is its left side and then its right.
  struct Funnel {
    Root apex;
    std::array<Root, 2> limits;  ///< The vertices that bound the apex's sight.
    std::array<Root, 2> ends;    ///< Of the edge.

    static Funnel all_round(Root apex) { return {apex, {apex, apex}, {apex, apex}}; }
    bool hides(size_t side, RealPoint point) const;
    const Root& bend_on(size_t side, RealPoint point) const;
    Root reach(RealPoint point) const;
    Funnel through(RealPoint left, RealPoint right) const;
  };
  /// Nodes are the leaf's edges, each into its own piece, and then landings on the ends of links.
  struct Node {
    Funnel funnel;
    uint32_t parent;
    Cost key;
  };
  enum State : uint8_t { kUnseen, kOpen, kClosed };
  struct Way {
    double length;
    uint32_t node;
  };

  uint32_t landing_node(Vertex end) const { return edge_count_ + end - mesh_->first_link_end(); }
  void offer(uint32_t node, const Funnel& funnel, double key, uint32_t parent);
  void cross_piece(uint32_t face, const Funnel& funnel, uint32_t node);
  Way best_way_to(FacePoint point) const;

  const MeshView* mesh_ = nullptr;
  FacePoint start_{};
  Side side_ = kForward;
  double weight_ = 1;
  uint32_t whole_ = 0;
  uint32_t first_edge_ = 0, edge_count_ = 0;  ///< The pieces' edges lie together.
  Buffer<Node> nodes_;
  Buffer<State> states_;
  NodeHeap open_;
  List<uint32_t> trail_;
  uint64_t expanded_ = 0;
};

/// Adds the portals on the straight line between two points of one leaf, unless that meets a wall.
bool add_straight_portals(const MeshView& mesh, FacePoint from, FacePoint to, Corridor& corridor);

}  // namespace pf::rt
