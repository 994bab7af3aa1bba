#pragma once

#include <limits>

#include "runtime/artifact/agent.hpp"
#include "runtime/search/grid_search.hpp"
#include "runtime/search/reach.hpp"

namespace pf::rt {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// What to report about a query's two ends: one that is off the map comes first, then the start.
inline pf_status first_fault(pf_status at_start, pf_status at_goal) {
  return at_start != PF_OK && at_goal != PF_OUT_OF_BOUNDS ? at_start : at_goal;
}

class MethodSet {
 public:
  MethodSet() = default;
  explicit MethodSet(uint32_t bits) : bits_(bits) {}
  constexpr MethodSet(std::initializer_list<pf_method> methods) {
    for (const pf_method method : methods) add(method);
  }

  constexpr void add(pf_method method) { bits_ |= 1U << method; }
  bool has(pf_method method) const {
    return static_cast<uint32_t>(method) < PF_METHOD_COUNT && (bits_ >> method & 1) != 0;
  }
  bool meets(MethodSet other) const { return (bits_ & other.bits_) != 0; }

 private:
  uint32_t bits_ = 0;
};

inline constexpr MethodSet kHierarchyMethods{PF_CH, PF_CH_ASTAR};
inline constexpr MethodSet kIndexedMethods{PF_LABELS, PF_CH, PF_CH_ASTAR};
inline constexpr MethodSet kOnlineMethods{
    PF_DIJKSTRA, PF_ASTAR,       PF_CANONICAL_ASTAR, PF_CANONICAL_DIJKSTRA,
    PF_JPS,      PF_BOUNDED_JPS, PF_POLYANYA};
inline constexpr MethodSet kWeightedMethods{PF_ASTAR, PF_CANONICAL_ASTAR, PF_JPS, PF_BOUNDED_JPS};

bool supports(pf_map_kind kind, const Agent& agent, pf_method method);
/// What PF_AUTO stands for on the map as it was built.
pf_method fastest_exact(pf_map_kind kind, const Agent& agent);
/// For the online methods of grids.
GridMethod grid_method(pf_method method);

/// What a router is made for.
struct RouterOptions {
  pf_allocator allocator{};
  MethodSet methods;              ///< With those that PF_AUTO may stand for.
  pf_method automatic = PF_AUTO;  ///< What it stands for on the map as it was built.
  const pf_world* world = nullptr;
  uint32_t agent = 0;
  uint32_t node_capacity = 0;
  uint32_t jump_limit = 16;
  double weight = 1;

  pf_method resolved(pf_method method) const { return method == PF_AUTO ? automatic : method; }
  double weight_of(pf_method method) const { return kWeightedMethods.has(method) ? weight : 1; }
  bool is_exact(pf_method method) const {
    return kIndexedMethods.has(resolved(method)) ||
           (kOnlineMethods.has(resolved(method)) && weight_of(method) == 1);
  }
};

/// How much a search did.
struct Effort {
  uint64_t expanded = 0;
  uint64_t generated = 0;

  template <class Search>
  static Effort of(const Search& search) {
    return {search.expanded(), search.generated()};
  }
};

}  // namespace pf::rt
