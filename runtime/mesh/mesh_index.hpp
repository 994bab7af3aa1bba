#pragma once

#include "runtime/mesh/baked_mesh.hpp"
#include "runtime/mesh/connector.hpp"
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
  void list_hubs(pf_method method, Side side, MeshSpot spot, List<HubCost>& hubs);

 private:
  Cost search_hierarchy(bool guided, MeshSpot start, MeshSpot goal, Cost bound);
  bool is_jump(Vertex from, Vertex to) const;

  const BakedMesh* mesh_ = nullptr;
  IndexSearch search_;
  MeshConnector connector_;
  pf_method found_by_ = PF_AUTO;  ///< PF_AUTO if the straight line is best.
};

}  // namespace pf::rt
