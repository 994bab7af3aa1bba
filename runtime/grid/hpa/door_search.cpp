#include "runtime/grid/hpa/door_search.hpp"

#include "runtime/grid/links.hpp"

namespace pf::rt {
namespace {

// Estimates count for this many 1024ths. Open ground is full of ties, which a slight excess breaks
// towards the goal.
constexpr Cost kEstimateWeight = 1032;

// A door's arrival names the cluster that it was reached across. Those of one level that hold the
// same cell differ in whether their column or row is odd.
constexpr uint8_t kByLink = 0xFF;
uint8_t across(ClusterId id) {
  return static_cast<uint8_t>(id.level << 2 | (id.row & 1) << 1 | (id.column & 1));
}

ClusterId cluster_crossed(const ClusterLayout& layout, Cell cell, uint8_t arrival) {
  const int32_t level = arrival >> 2;
  ClusterId crossed{};
  layout.holders(cell).for_each([&](Cell place) {
    const ClusterId id{level, place.x >> level, place.y >> level};
    if (across(id) == arrival) crossed = id;
  });
  return crossed;
}

}  // namespace

bool DoorSearch::allocate(const pf_allocator& allocator, const ClusterLayout& layout,
                          size_t node_capacity) {
  return queue_.allocate(allocator, node_capacity) &&
         start_field_.allocate(allocator, WindowLimit::square(layout.size() + 1)) &&
         goal_field_.allocate(allocator, WindowLimit::square(layout.size() + 1));
}

void DoorSearch::attach(const GridView& grid, const HpaView& hpa) {
  grid_ = &grid;
  hpa_ = &hpa;
  expanded_ = generated_ = 0;
  estimate_scale_ = fine_per_unit(grid) * kEstimateWeight;
}

inline void DoorSearch::offer(const Here& here, Cell cell, Cost cost, uint8_t arrival) {
  const Cost rest = estimate_(cell) * estimate_scale_ / 1024;
  cost += here.cost;
  if (cost + rest < ceiling_) queue_.offer(door_key(cell), cost, rest, here.visit, arrival);
}

// Most doors already have a better way. Sifting them out first spares a mispredicted branch each.
void DoorSearch::cross(const Here& here, ClusterId id) {
  const Cluster cluster = hpa_->cluster(id);
  const size_t count = cluster.door_count();
  const size_t from = cluster.find_door(door_key(here.cell));
  if (from == count) return;
  const uint16_t* packed = cluster.costs_from(from);
  for (size_t first = 0; first < count; first += 64) {
    uint64_t improved = 0;
    for (size_t to = std::min(first + 64, count); to-- > first;) {
      const bool better = queue_.may_improve(cluster.key(to), here.cost + unpack_cost(packed[to]));
      improved =
          2 * improved + (static_cast<uint64_t>(better) & static_cast<uint64_t>(packed[to] != 0));
    }
    for (; improved != 0; improved &= improved - 1) {
      const size_t to = first + std::countr_zero(improved);
      offer(here, cluster.door(to), unpack_cost(packed[to]), across(id));
    }
  }
}

bool DoorSearch::push_hops(Vertex last, List<Hop>& hops) const {
  for (; queue_[last].parent != kNoVertex; last = queue_[last].parent) {
    const DoorQueue::Visit& visit = queue_[last];
    Hop hop{.to = door_cell(visit.door), .cost = visit.cost - queue_[visit.parent].cost};
    if (visit.arrival == kByLink) {
      hop.link = cheapest_link(*grid_, door_cell(queue_[visit.parent].door), hop.to);
    } else {
      hop.cluster = cluster_crossed(hpa_->layout, hop.to, visit.arrival);
    }
    if (!hops.try_push(hop)) return false;
  }
  return true;
}

template <class Expand>
pf_status DoorSearch::run(Cell start, Cell goal, List<Hop>& hops, Expand expand) {
  queue_.clear();
  queue_.offer(door_key(start), 0, 0, kNoVertex, kByLink);
  pf_status status = PF_NO_PATH;
  while (!queue_.empty() && !queue_.overflowed()) {
    const Vertex visit = queue_.pop();
    const Cost cost = queue_[visit].cost;
    if (queue_[visit].door == door_key(goal)) {
      cost_ = cost;
      status = push_hops(visit, hops) ? PF_OK : PF_OUT_OF_NODES;
      break;
    }
    ++expanded_;
    expand(Here{door_cell(queue_[visit].door), visit, cost, queue_[visit].arrival});
  }
  generated_ += queue_.generated();
  return queue_.overflowed() ? PF_OUT_OF_NODES : status;
}

// Doors thin out at higher levels, which would be a large detour close to either end.
void DoorSearch::keep_clear_of(Cell end, size_t which) {
  const ClusterLayout& layout = hpa_->layout;
  for (int32_t level = 1; level < layout.levels(); ++level) {
    const int32_t span = layout.size() << level;
    const Rectangle cells =
        Rectangle::between(end, end).grown(span / 4, span / 4).clipped_to(layout.map());
    near_[level][which] = {cells.left / span, cells.top / span, cells.right / span,
                           cells.bottom / span};
  }
}

ClusterId DoorSearch::largest_clear_cluster(Cell place) const {
  for (int32_t level = hpa_->layout.levels() - 1; level > 0; --level) {
    const Cell larger{place.x >> level, place.y >> level};
    if (!near_[level][0].contains(larger) && !near_[level][1].contains(larger)) {
      return {level, larger.x, larger.y};
    }
  }
  return {0, place.x, place.y};
}

void DoorSearch::leave_start(const Here& here) {
  const ClusterId home = hpa_->layout.home(here.cell);
  start_field_.load(*grid_, hpa_->layout.cells(home));
  start_field_.spread_from(here.cell);
  const Cluster cluster = hpa_->cluster(home);
  for (size_t door = 0; door < cluster.door_count(); ++door) {
    const Cost cost = start_field_.cost(cluster.door(door));
    if (cost != kNoCost) offer(here, cluster.door(door), cost, across(home));
  }
}

void DoorSearch::expand_on_map(const Here& here, Cell goal) {
  if (queue_[here.visit].parent == kNoVertex) leave_start(here);
  // Whoever led here across a cluster has already offered its other doors a way at least as good.
  uint8_t last = here.arrival;
  hpa_->layout.holders(here.cell).for_each([&](Cell place) {
    const ClusterId id = largest_clear_cluster(place);
    if (across(id) != here.arrival && across(id) != std::exchange(last, across(id)))
      cross(here, id);
  });
  if (goal_field_.window().contains(here.cell) && goal_field_.cost(here.cell) != kNoCost) {
    offer(here, goal, goal_field_.cost(here.cell), across(hpa_->layout.home(goal)));
  }
  for (const GridLink& link : links_from(*grid_, here.cell)) {
    if (is_usable(*grid_, link)) offer(here, link.to, link.cost * fine_per_unit(*grid_), kByLink);
  }
}

pf_status DoorSearch::cross_map(Cell start, Cell goal, List<Hop>& hops) {
  estimate_ = GridHeuristic(*grid_, goal);
  ceiling_ = kNoCost;
  keep_clear_of(start, 0);
  keep_clear_of(goal, 1);
  goal_field_.load(*grid_, hpa_->layout.cells(hpa_->layout.home(goal)));
  goal_field_.spread_from(goal);
  return run(start, goal, hops, [&](const Here& here) { expand_on_map(here, goal); });
}

pf_status DoorSearch::cross_cluster(Cell start, const Hop& hop, List<Hop>& hops) {
  GridView on_foot = *grid_;
  on_foot.links = {};
  estimate_ = GridHeuristic(on_foot, hop.to);
  ceiling_ = at_most(hop.cost);
  const Rectangle children = hpa_->layout.children(hop.cluster);
  return run(start, hop.to, hops, [&](const Here& here) {
    children.for_each([&](Cell place) {
      const ClusterId child{hop.cluster.level - 1, place.x, place.y};
      if (across(child) != here.arrival && hpa_->layout.cells(child).contains(here.cell)) {
        cross(here, child);
      }
    });
  });
}

}  // namespace pf::rt
