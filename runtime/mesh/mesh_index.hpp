#pragma once

#include "runtime/mesh/baked_mesh.hpp"
#include "runtime/mesh/connector.hpp"
#include "runtime/mesh/locate.hpp"
#include "runtime/mesh/mesh_path.hpp"
#include "runtime/route/index_search.hpp"

namespace pf::rt {

/// Answers from the labels or the hierarchy, between spots on the merged mesh as it was baked.
class MeshIndex {
 public:
  /// `agent` and `mesh` must outlive this.
  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent,
                              const BakedMesh& mesh);

  /// kNoCost if there is no path.
  Cost find(pf_method method, MeshSpot start, MeshSpot goal);
  /// The corners on the path that `find` just gave the cost of. False if the index is damaged.
  [[nodiscard]] bool read_stops(List<MeshStop>& stops);
  Effort effort() const {
    return kHierarchyMethods.has(found_by_) ? Effort::of(search_.hierarchy) : Effort{};
  }

  /// For batches: the hubs of one end, where its paths meet those of others.
  std::span<const HubCost> hubs(pf_method index, Side side, const MeshSpots& spots);

 private:
  Cost search_hierarchy(pf_method method, MeshSpot start, MeshSpot goal, Cost bound);
  bool is_jump(Vertex from, Vertex to) const;

  const BakedMesh* mesh_ = nullptr;
  IndexSearch search_;
  MeshConnector connector_;
  List<HubCost> hubs_;            ///< Of all an end's spots.
  pf_method found_by_ = PF_AUTO;  ///< PF_AUTO if the straight line is best.
};

}  // namespace pf::rt
