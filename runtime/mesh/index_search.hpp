#pragma once

#include "runtime/hierarchy/hierarchy_search.hpp"
#include "runtime/labels/label_search.hpp"
#include "runtime/mesh/baked_mesh.hpp"
#include "runtime/mesh/connector.hpp"
#include "runtime/mesh/polyanya.hpp"

namespace pf::rt {

enum class MeshMethod : uint8_t { kAuto, kLabels, kHierarchy, kGuidedHierarchy, kPolyanya };

/// Answers from the labels or the hierarchy, between spots on the merged mesh as it was baked.
class MeshIndexSearch {
 public:
  /// Prepares for one more method. `mesh` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const BakedMesh& mesh,
                              MeshMethod method);

  /// kNoCost if there is no path.
  Cost find(MeshMethod method, MeshSpot start, MeshSpot goal);
  /// The corners on the path that `find` just gave the cost of. False if the index is damaged.
  [[nodiscard]] bool read_stops(List<MeshStop>& stops);

  /// For batches: the hubs of one end, where its paths meet those of others.
  void list_hubs(MeshMethod method, Side side, MeshSpot spot, List<HubCost>& hubs);

  /// Of the last `find`.
  uint64_t expanded() const { return found_ == Found::kByHierarchy ? hierarchy_.expanded() : 0; }
  uint64_t generated() const { return found_ == Found::kByHierarchy ? hierarchy_.generated() : 0; }

 private:
  enum class Found : uint8_t { kInSight, kByLabels, kByHierarchy };

  Cost search_hierarchy(bool guided, MeshSpot start, MeshSpot goal, Cost bound);
  bool is_jump(Vertex from, Vertex to) const;

  const BakedMesh* mesh_ = nullptr;
  LabelSearch labels_;
  HierarchySearch hierarchy_;
  MeshConnector connector_;
  List<Vertex> corners_;
  Found found_ = Found::kInSight;
  Meeting meeting_;
};

}  // namespace pf::rt
