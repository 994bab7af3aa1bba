#pragma once

#include "runtime/mesh/hpa/mesh_clusters.hpp"

namespace pf::rt {

/// The cluster trees that one query plans on. Queries with the agent's own costs share a tree. One
/// that was created for PF_HPA and has other costs builds a tree for itself.
class QueryClusters {
 public:
  /// Makes room in a planner for the trees as they are now.
  struct Hook {
    bool (*call)(void* owner) = nullptr;
    void* owner = nullptr;

    bool operator()() const { return call == nullptr || call(owner); }
  };

  const MeshClusters* shared = nullptr;
  bool may_build = false;
  Hook reserve_planner;

  QueryClusters() = default;
  QueryClusters& operator=(QueryClusters&& other) noexcept {
    shared = other.shared;
    may_build = other.may_build;
    reserve_planner = other.reserve_planner;
    std::swap(own_, other.own_);
    return *this;
  }
  ~QueryClusters() { drop_own(); }

  MeshClusters* own() const { return own_; }
  void drop_own() { destroy_object(std::exchange(own_, nullptr)); }
  /// If memory runs out it has none.
  [[nodiscard]] bool build_own(const pf_allocator& allocator, const PricedMesh& ground,
                               MeshRoom room) {
    drop_own();
    create_object(allocator, &own_, [&](MeshClusters& made) {
      return made.create(ground, room, shared) ? PF_OK : PF_OUT_OF_MEMORY;
    });
    if (!reserve_planner()) drop_own();
    return own_ != nullptr;
  }

 private:
  MeshClusters* own_ = nullptr;
};

}  // namespace pf::rt
