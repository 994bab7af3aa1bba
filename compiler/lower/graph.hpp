#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/base/cost.hpp"

namespace pf::compiler {

using rt::Anchor;
using rt::Cost;
using rt::kBackward;
using rt::kForward;
using rt::kNoCost;
using rt::kNoVertex;
using rt::opposite;
using rt::Side;
using rt::Vertex;

struct Arc {
  Vertex head;
  Cost cost;  ///< Positive.

  friend auto operator<=>(const Arc&, const Arc&) = default;
};

/// Many short lists in one array.
template <class T>
struct Lists {
  /// Where each list starts in `items`, and then where the last one ends.
  std::vector<uint32_t> first{0};
  std::vector<T> items;

  uint32_t size() const { return static_cast<uint32_t>(first.size()) - 1; }
  std::span<const T> operator[](size_t list) const {
    return {items.data() + first[list], items.data() + first[list + 1]};
  }
  /// Makes a list of the items that were appended since the last one.
  void close_list() { first.push_back(static_cast<uint32_t>(items.size())); }

  static Lists joined(const std::vector<std::vector<T>>& lists) {
    Lists result;
    size_t total = 0;
    for (const std::vector<T>& list : lists) total += list.size();
    result.items.reserve(total);
    for (const std::vector<T>& list : lists) {
      result.items.insert(result.items.end(), list.begin(), list.end());
      result.close_list();
    }
    return result;
  }

  friend bool operator==(const Lists&, const Lists&) = default;
};

/// What every kind of map is lowered to. It has no loops and no parallel arcs.
class Graph {
 public:
  Graph() = default;
  /// Drops loops, and keeps the cheapest of parallel arcs.
  explicit Graph(const Lists<Arc>& arcs_by_tail);

  uint32_t vertex_count() const { return forward_.size(); }
  /// How many arcs leave a vertex, on average.
  double mean_degree() const {
    return static_cast<double>(forward_.items.size()) / std::max(vertex_count(), 1U);
  }
  bool symmetric() const { return symmetric_; }
  /// One for a symmetric graph, whose forward and backward arcs are the same. Otherwise two.
  size_t side_count() const { return symmetric_ ? 1 : 2; }
  /// Each vertex's arcs, ordered by the vertex that they lead to.
  const Lists<Arc>& arcs(Side side = kForward) const {
    return side == kForward || symmetric_ ? forward_ : backward_;
  }

 private:
  Lists<Arc> forward_;
  Lists<Arc> backward_;
  bool symmetric_ = true;
};

/// Groups `item_of(source)` by `list_of(source)`, keeping their order within each list.
template <class Sources, class ListOf, class ItemOf>
auto group_into_lists(size_t list_count, const Sources& sources, ListOf list_of, ItemOf item_of) {
  Lists<decltype(item_of(*sources.begin()))> lists;
  lists.first.assign(list_count + 2, 0);
  for (const auto& source : sources) ++lists.first[list_of(source) + 2];
  for (size_t list = 2; list < lists.first.size(); ++list) {
    lists.first[list] += lists.first[list - 1];
  }
  lists.items.resize(lists.first.back());
  for (const auto& source : sources)
    lists.items[lists.first[list_of(source) + 1]++] = item_of(source);
  lists.first.pop_back();
  return lists;
}

}  // namespace pf::compiler
