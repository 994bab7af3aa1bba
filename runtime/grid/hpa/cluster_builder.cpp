#include "runtime/grid/hpa/cluster_builder.hpp"

#include <limits>

#include "runtime/grid/sight.hpp"

namespace pf::rt {
namespace {

constexpr float kApart = std::numeric_limits<float>::infinity();

}  // namespace

bool ClusterBuilder::allocate(const pf_allocator& allocator, int32_t cluster_size) {
  doors_ = GrowingList<DoorKey>(allocator);
  words_ = GrowingList<uint16_t>(allocator);
  nodes_ = GrowingList<DoorKey>(allocator);
  node_of_ = GrowingList<uint32_t>(allocator);
  between_ = GrowingList<float>(allocator);
  return field_.allocate(allocator, WindowLimit::square(cluster_size + 1));
}

std::span<const uint16_t> ClusterBuilder::build(const GridView& grid, const HpaView& hpa,
                                                ClusterId id) {
  if (!find_doors(grid, hpa.layout, id, doors_) || doors_.size() > kMostDoors ||
      !words_.assign(Cluster::word_count(doors_.size()), 0)) {
    return {};
  }
  words_[0] = static_cast<uint16_t>(doors_.size());
  if (!doors_.empty()) std::memcpy(&words_[1], doors_.data(), doors_.size() * sizeof(DoorKey));
  if (doors_.size() < 2) return words_;
  if (id.level == 0) {
    join_by_cells(grid, hpa.layout.cells(id));
  } else if (!join_by_children(hpa, id)) {
    return {};
  }
  return words_;
}

void ClusterBuilder::set_cost(size_t from, size_t to, Cost cost) {
  const size_t count = doors_.size();
  uint16_t* costs = words_.end() - count * count;
  costs[from * count + to] = costs[to * count + from] = pack_cost(cost);
}

void ClusterBuilder::join_by_cells(const GridView& grid, const Rectangle& cells) {
  bool loaded = false;
  for (size_t from = 1; from < doors_.size(); ++from) {
    const Cell source = door_cell(doors_[from]);
    size_t to = 0;
    for (; to < from && grid.terrain == nullptr; ++to) {
      const Cell target = door_cell(doors_[to]);
      if (!in_sight(grid.open, source, target)) break;
      set_cost(from, to, open_length(grid.moves, source, target) * fine_per_unit(grid));
    }
    if (to == from) continue;
    if (!std::exchange(loaded, true)) field_.load(grid, cells);
    field_.spread_from(source);
    for (; to < from; ++to) set_cost(from, to, field_.cost(door_cell(doors_[to])));
  }
}

bool ClusterBuilder::number_nodes(const HpaView& hpa, ClusterId id) {
  node_of_.clear();
  if (!nodes_.resize(doors_.size())) return false;
  std::ranges::copy(doors_, nodes_.begin());
  bool stored = true;
  hpa.layout.children(id).for_each([&](Cell place) {
    const Cluster child = hpa.cluster({id.level - 1, place.x, place.y});
    for (size_t door = 0; door < child.door_count(); ++door) {
      const DoorKey key = child.key(door);
      const auto node = static_cast<uint32_t>(std::ranges::find(nodes_, key) - nodes_.begin());
      stored &= node_of_.push(node) && (node < nodes_.size() || nodes_.push(key));
    }
  });
  return stored;
}

// Floyd and Warshall's algorithm, dropping each inner node once it has been passed through. Sums
// and minima of floats are the same on every platform, and take the vector units that all have.
void ClusterBuilder::close_over_nodes() {
  const size_t pitch = nodes_.size();
  for (size_t via = pitch; via-- > 0;) {
    const size_t live = std::max(via, doors_.size());
    const float* onward = &between_[via * pitch];
    for (size_t from = 0; from < live; ++from) {
      float* costs = &between_[from * pitch];
      const float first = costs[via];
      if (first == kApart || from == via) continue;
      for (size_t to = 0; to < live; ++to) costs[to] = std::min(costs[to], first + onward[to]);
    }
  }
}

bool ClusterBuilder::join_by_children(const HpaView& hpa, ClusterId id) {
  if (!number_nodes(hpa, id) || !between_.assign(nodes_.size() * nodes_.size(), kApart)) {
    return false;
  }
  const size_t pitch = nodes_.size();
  const uint32_t* nodes = node_of_.data();
  hpa.layout.children(id).for_each([&](Cell place) {
    const Cluster child = hpa.cluster({id.level - 1, place.x, place.y});
    for (size_t from = 0; from < child.door_count(); ++from) {
      const uint16_t* packed = child.costs_from(from);
      for (size_t to = 0; to < child.door_count(); ++to) {
        if (packed[to] == 0) continue;
        float& cost = between_[nodes[from] * pitch + nodes[to]];
        cost = std::min(cost, static_cast<float>(static_cast<int64_t>(unpack_cost(packed[to]))));
      }
    }
    nodes += child.door_count();
  });
  close_over_nodes();
  for (size_t from = 1; from < doors_.size(); ++from) {
    for (size_t to = 0; to < from; ++to) {
      const float cost = between_[from * pitch + to];
      set_cost(from, to, cost == kApart ? kNoCost : static_cast<Cost>(cost));
    }
  }
  return true;
}

}  // namespace pf::rt
