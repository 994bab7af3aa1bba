// The one table of what each public method needs from a map, and how it behaves.
#pragma once

#include <array>
#include <initializer_list>

#include "pf/pf.h"

namespace pf::rt {

/// Names a solver. Methods of one family share a solver on each kind of map.
enum class Family : uint8_t { kNone, kLabels, kCh, kTrees, kHpa, kBestFirst, kPolyanya, kBlocks };

/// What a map has to offer, as a set of bits.
using Features = uint32_t;
inline constexpr Features kHasLabels = 1 << 0;
inline constexpr Features kHasCh = 1 << 1;
inline constexpr Features kHasTrees = 1 << 2;
inline constexpr Features kHasHpa = 1 << 3;
inline constexpr Features kHasCoordinates = 1 << 4;
inline constexpr Features kHasArcs = 1 << 5;          ///< A graph, or a grid walked by steps.
inline constexpr Features kHasUniformSteps = 1 << 6;  ///< Such a grid without terrain or masks.
inline constexpr Features kHasFaces = 1 << 7;
inline constexpr Features kHasSteps = 1 << 8;  ///< A grid walked by steps, with any terrain.

/// What a method does once a world differs from its map.
enum class UnderEdits : uint8_t {
  kFollows,  ///< It reads the world as it is now.
  kChecked,  ///< It answers for the map, and the answer stands if the edits cannot affect it.
  kRefuses,
};

struct MethodTraits {
  pf_method method;
  const char* name;
  Family family = Family::kNone;
  Features needs = 0;
  UnderEdits edits = UnderEdits::kFollows;
  bool exact = true;
  bool guided = false;     ///< By a heuristic.
  bool weighted = false;   ///< The query's `weight` inflates that heuristic.
  bool canonical = false;  ///< Follows only one of each set of equally short paths.
  bool jumps = false;      ///< Queues only the cells where a canonical path may turn.
  bool bounded = false;    ///< The query's `jump_limit` cuts those jumps short.
};

// clang-format off
inline constexpr std::array<MethodTraits, PF_METHOD_COUNT> kMethods{{
    {.method = PF_AUTO, .name = "auto"},
    {.method = PF_LABELS, .name = "labels", .family = Family::kLabels, .needs = kHasLabels,
     .edits = UnderEdits::kChecked},
    {.method = PF_CH, .name = "ch", .family = Family::kCh, .needs = kHasCh,
     .edits = UnderEdits::kChecked},
    {.method = PF_CH_ASTAR, .name = "ch-astar", .family = Family::kCh,
     .needs = kHasCh | kHasCoordinates, .edits = UnderEdits::kChecked, .guided = true},
    {.method = PF_HPA, .name = "hpa", .family = Family::kHpa, .needs = kHasHpa, .exact = false},
    {.method = PF_TREES, .name = "trees", .family = Family::kTrees, .needs = kHasTrees,
     .edits = UnderEdits::kRefuses, .exact = false},
    {.method = PF_DIJKSTRA, .name = "dijkstra", .family = Family::kBestFirst, .needs = kHasArcs},
    {.method = PF_ASTAR, .name = "astar", .family = Family::kBestFirst, .needs = kHasArcs,
     .guided = true, .weighted = true},
    {.method = PF_CANONICAL_ASTAR, .name = "canonical-astar", .family = Family::kBestFirst,
     .needs = kHasUniformSteps, .guided = true, .weighted = true, .canonical = true},
    {.method = PF_CANONICAL_DIJKSTRA, .name = "canonical-dijkstra", .family = Family::kBestFirst,
     .needs = kHasUniformSteps, .canonical = true, .jumps = true},
    {.method = PF_JPS, .name = "jps", .family = Family::kBestFirst, .needs = kHasUniformSteps,
     .guided = true, .weighted = true, .canonical = true, .jumps = true},
    {.method = PF_BOUNDED_JPS, .name = "bounded-jps", .family = Family::kBestFirst,
     .needs = kHasUniformSteps, .guided = true, .weighted = true, .canonical = true, .jumps = true,
     .bounded = true},
    {.method = PF_POLYANYA, .name = "polyanya", .family = Family::kPolyanya, .needs = kHasFaces,
     .guided = true},
    {.method = PF_BLOCK_ASTAR, .name = "block-astar", .family = Family::kBlocks, .needs = kHasSteps,
     .guided = true},
}};
// clang-format on

static_assert([] {
  for (size_t row = 0; row < kMethods.size(); ++row) {
    if (static_cast<size_t>(kMethods[row].method) != row) return false;
  }
  return true;
}());

constexpr bool is_method(pf_method method) {
  return static_cast<uint32_t>(method) < PF_METHOD_COUNT;
}
constexpr const MethodTraits& traits_of(pf_method method) { return kMethods[method]; }
constexpr bool can_run(pf_method method, Features features) {
  return (traits_of(method).needs & ~features) == 0;
}

class MethodSet {
 public:
  MethodSet() = default;
  explicit MethodSet(uint32_t bits) : bits_(bits) {}
  constexpr MethodSet(std::initializer_list<pf_method> methods) {
    for (const pf_method method : methods) add(method);
  }

  constexpr void add(pf_method method) { bits_ |= 1U << method; }
  bool has(pf_method method) const { return is_method(method) && (bits_ >> method & 1) != 0; }
  template <class Test>
  bool any(Test test) const {
    for (const MethodTraits& traits : kMethods) {
      if (has(traits.method) && test(traits)) return true;
    }
    return false;
  }

 private:
  uint32_t bits_ = 0;
};

}  // namespace pf::rt
