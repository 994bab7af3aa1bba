#include "runtime/mesh/index_solvers.hpp"

#include "runtime/core/ch/guided_search.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

// About as many label entries as stay in a processor's second-level cache.
constexpr uint32_t kCachedEntries = 1 << 17;

// A trip is short if it spans no more than this many faces of average width.
constexpr double kLocalFaceWidths = 4;
constexpr uint32_t kLocalExpansions = 32;
constexpr uint32_t kLocalCones = 512;
// On a mesh with fewer faces, every trip is quick.
constexpr uint32_t kManyFaces = 512;

// A* strays from the best path as far as the detours ahead allow, and those behind cost it nothing.
// So given a path that is much like the best, this tells which end to search from.
Side quicker_side(std::span<const pf_position> points) {
  const auto flat = [&](size_t index) { return RealPoint{points[index].x, points[index].y}; };
  double total = 0;
  for (size_t leg = 1; leg < points.size(); ++leg) total += length(flat(leg) - flat(leg - 1));
  double behind = 0;
  double lead = 0;
  for (size_t leg = 1; leg < points.size(); ++leg) {
    const double span = length(flat(leg) - flat(leg - 1));
    const RealPoint middle = (flat(leg) + flat(leg - 1)) * 0.5;
    const double before = behind + span / 2;
    const double detour_ahead =
        std::max(total - before - length(flat(points.size() - 1) - middle), 0.0);
    const double detour_behind = std::max(before - length(flat(0) - middle), 0.0);
    // The search is widest in the middle.
    lead += span * std::sqrt(before * (total - before)) *
            (std::sqrt(detour_ahead) - std::sqrt(detour_behind));
    behind += span;
  }
  return lead > 0 ? kBackward : kForward;
}

}  // namespace

bool MeshIndexSolver::allocate_lists(MeshContext& context, size_t most_hubs) {
  context_ = &context;
  mesh_ = &context.base();
  constexpr size_t kMostRoutedStops = LinkRouter::kMostStops + 2 * LinkRouter::kMostPriced;
  return context.reserve_path(mesh_->corners.size(), mesh_->links.size()) &&
         (!context.has_world() || (router_.allocate(allocator()) &&
                                   context.reserve_path(kMostRoutedStops, kMostRoutedStops / 2))) &&
         corners_.allocate(allocator(), mesh_->corners.size() + 1) &&
         spot_hubs_.allocate(allocator(), most_hubs) &&
         hubs_.allocate(allocator(), MeshSpots::kMost * most_hubs);
}

void MeshIndexSolver::begin(const Task<MeshPlace>& task) {
  SolverBase::begin(task);
  context_->quicker_side = kForward;
  is_routed_ = !context_->new_links().empty();
  // An edited world has other faces than the index knows.
  if (!context_->edited()) return;
  placed_ = ends_;
  for (const Side side : {kForward, kBackward}) {
    ends_[side].spots.clear();
    for (const MeshSpot& spot : placed_[side].spots)
      ends_[side].spots.add(spot_in_base(context_->ground(), spot));
  }
}

template <class Search>
Cost MeshIndexSolver::find_between(MeshSpot start, MeshSpot goal, Search search) {
  const Cost direct = in_sight(*mesh_, start, goal) ? walk_cost(start.at, goal.at) : kNoCost;
  bounds_[kForward].aim(*mesh_, goal);
  const bool is_best = direct != kNoCost && direct <= bounds_[kForward].cost_from(start.at) + 1;
  const Cost cost = is_best ? direct : search(start, goal, direct);
  direct_ = direct <= cost;
  return std::min(cost, direct);
}

template <class Search, class Unpack>
pf_status MeshIndexSolver::route_by_new_links(Search search, Unpack unpack) {
  auto price = [&](MeshSpot from, MeshSpot to, List<MeshStop>& stops) {
    if (reach_between(*mesh_, true, from.face, to.face) == Reach::kNo) return kNoCost;
    const Cost cost = find_between(from, to, search);
    if (cost != kNoCost && !((direct_ || unpack()) && add_corners(stops)))
      stops.resize(stops.capacity());
    return cost;
  };
  const auto call = [](void* owner, MeshSpot from, MeshSpot to, List<MeshStop>& stops) {
    return (*static_cast<decltype(price)*>(owner))(from, to, stops);
  };
  if (SpotPairs{ends_}.count() != 1) return PF_STALE_INDEX;
  cost_ = router_.route(context_->ground(), context_->new_links(), ends_[kForward].spots.front(),
                        ends_[kBackward].spots.front(), {call, &price});
  return cost_ != kNoCost ? PF_OK : PF_STALE_INDEX;
}

template <class Search, class Unpack>
pf_status MeshIndexSolver::find_best_pair(Search search, Unpack unpack) {
  if (is_routed_) return route_by_new_links(search, unpack);
  const SpotPairs pairs{ends_};
  const auto find = [&](size_t pair) {
    return find_between(pairs.start(pair).spot, pairs.goal(pair).spot, search);
  };
  Cost least = kNoCost;
  size_t last = 0;
  for (size_t pair = 0; pair < pairs.count(); ++pair) {
    if (!pairs.on_one_island(*mesh_, pair)) continue;
    const Cost cost = find(last = pair);
    if (cost < least) pair_ = pair;
    least = std::min(least, cost);
  }
  // The index remembers only its last path.
  if (least != kNoCost && last != pair_) find(pair_);
  return found(least);
}

template <class ListHubs>
std::span<const HubCost> MeshIndexSolver::join_hubs(const MeshPlace& place, ListHubs list) {
  hubs_.clear();
  for (const MeshSpot& spot : place.spots) {
    list(spot);
    for (const HubCost& hub : spot_hubs_) hubs_.push(hub);
  }
  return hubs_;
}

// The graph has one arc between a link's ends, which is the walk if that is cheaper.
bool MeshIndexSolver::is_jump(Vertex from, Vertex to) const {
  const MeshView& mesh = *mesh_;
  if (!mesh.is_link_end(from) || mesh.other_end(from) != to || !mesh.can_jump_from(from)) {
    return false;
  }
  return mesh.links[mesh.link_at(from)].cost <
             walk_cost(mesh.corners[from].at, mesh.corners[to].at) ||
         !in_sight(mesh, mesh.spot_of(from), mesh.spot_of(to));
}

bool MeshIndexSolver::add_corners(List<MeshStop>& stops) {
  if (direct_) return true;
  Vertex before = kNoVertex;
  return std::ranges::all_of(corners_, [&](Vertex corner) {
    return stops.try_push({mesh_->corners[corner].at, corner,
                           is_jump(std::exchange(before, corner), corner), kNoFace, true});
  });
}

pf_status MeshIndexSolver::trace_corners() {
  MeshPath& path = context_->path;
  if (is_routed_) {
    router_.read_stops(path.stops());
    path.trace(context_->ground(), SpotPairs{placed_}.start(0), SpotPairs{placed_}.goal(0));
    return PF_OK;
  }
  path.stops().clear();
  if (!add_corners(path.stops())) return PF_DAMAGED;
  path.trace(*mesh_, SpotPairs{ends_}.start(pair_), SpotPairs{ends_}.goal(pair_));
  return PF_OK;
}

bool MeshIndexSolver::traced_path_holds() const {
  const MeshView& ground = context_->ground();
  const MeshPath& path = context_->path;
  if (path.can_be_followed(ground, placed_[kForward].spots, placed_[kBackward].spots)) {
    return true;
  }
  if (ground.links.empty()) context_->quicker_side = quicker_side(path.points());
  return false;
}

bool MeshLabelSolver::allocate(MeshContext& context) {
  const Labels& labels = *context.agent().labels;
  has_large_labels_ = labels.sides[kForward].first_entry.back() > kCachedEntries;
  return allocate_lists(context, labels.longest_label) && search_.allocate(allocator(), labels);
}

pf_status MeshLabelSolver::advance(uint64_t /*work_budget*/) {
  const MeshRegions& regions = context_->agent().mesh.regions;
  // Large labels arrive from memory while the sight test runs. Small ones are in the cache, and
  // their regions are not looked for unless that test fails.
  const bool looks_ahead = has_large_labels_ && !is_routed_ && SpotPairs{ends_}.count() == 1;
  std::array<uint32_t, 2> known{};
  for (const Side side : {kForward, kBackward}) {
    if (!looks_ahead) break;
    known[side] = regions.region_of(ends_[side].spots.front());
    search_.expect_label(side, known[side]);
  }
  const auto end_at = [&](Side side, MeshSpot spot) {
    return MeshLabelEnd(regions, spot.at, looks_ahead ? known[side] : regions.region_of(spot));
  };
  return find_best_pair(
      [&](MeshSpot start, MeshSpot goal, Cost /*direct*/) {
        // Labels take any bound to mean that no path beats a straight line, which a link may.
        meeting_ = search_.meet(end_at(kForward, start), end_at(kBackward, goal),
                                mesh_->links.empty() ? bounds_[kForward].cost_from(start.at) : 0);
        return meeting_.cost;
      },
      [&] { return unpack(); });
}

void MeshLabelSolver::expect_batch(size_t count) const {
  search_.expect_batch(count);
  LabelSearch::expect_table(context_->agent().mesh.regions.ray_points, count);
  LabelSearch::expect_table(context_->agent().mesh.regions.splits, count);
  LabelSearch::expect_table(mesh_->corners, count);
}

void MeshLabelSolver::work_ahead(size_t stage, Work& work) const {
  // An edited world has other faces than the index knows.
  if (context_->edited()) return;
  for (const Side side : {kForward, kBackward}) {
    if (stage == kLoadBounds) {
      work.regions[side] = context_->agent().mesh.regions.region_of(work.ends[side].spots.front());
      search_.expect_bounds(side, work.regions[side]);
    } else {
      search_.expect_whole_label(side, work.regions[side]);
    }
  }
}

std::span<const HubCost> MeshLabelSolver::hubs(Side side, const MeshPlace& place) {
  return join_hubs(place, [&](MeshSpot spot) {
    search_.list_hubs(side, MeshLabelEnd(context_->agent().mesh.regions, spot), spot_hubs_);
  });
}

bool MeshChSolver::allocate(MeshContext& context) {
  const MeshView& mesh = context.base();
  const double face_width =
      std::sqrt(static_cast<double>(mesh.extent.x) * mesh.extent.y / mesh.face_count());
  const bool searches_locally =
      mesh.links.size() <= LinkBounds::kFewLinks && mesh.face_count() >= kManyFaces;
  local_steps_ = searches_locally ? kLocalFaceWidths * face_width : 0;
  return allocate_lists(context, context.base().corners.size()) &&
         search_.allocate(context.options(), *context.agent().ch,
                          mesh_->links.size() <= LinkBounds::kFewLinks) &&
         connector_.allocate(allocator(), *mesh_) &&
         (!searches_locally ||
          local_search_.allocate(allocator(), mesh.vertex_count, kLocalCones, true));
}

// Listing all the corners in sight of both ends costs as much for a short trip as for a long one.
// So a short trip first gets a few steps of a search with no index. Returns kNoCost if they fall
// short.
Cost MeshChSolver::search_locally(MeshSpot start, MeshSpot goal) {
  if (length(goal.at - start.at) >= local_steps_) return kNoCost;
  local_search_.begin(*mesh_, start, goal);
  if (local_search_.advance(kLocalExpansions) != PF_OK) return kNoCost;
  MeshPath& path = context_->path;
  local_search_.read_stops(path.stops());
  corners_.clear();
  for (const MeshStop& stop : path.stops()) corners_.push(stop.vertex);
  return path.cost(*mesh_, start.at, goal.at);
}

pf_status MeshChSolver::advance(uint64_t /*work_budget*/) {
  return find_best_pair(
      [&](MeshSpot start, MeshSpot goal, Cost direct) {
        const Cost local = search_locally(start, goal);
        is_local_ = local != kNoCost;
        if (is_local_) return local;
        const auto sources = connector_.anchors(kForward, start, goal.face);
        const auto targets = connector_.anchors(kBackward, goal, start.face);
        bounds_[kBackward].aim(*mesh_, start, kBackward);
        return search_.find(sources, targets, direct, [&](Side side, Vertex vertex) {
          return bounds_[side].cost_from(mesh_->corners[vertex].at);
        });
      },
      [&] { return unpack(); });
}

std::span<const HubCost> MeshChSolver::hubs(Side side, const MeshPlace& place) {
  return join_hubs(place, [&](MeshSpot spot) {
    search_.list_hubs(side, connector_.anchors(side, spot, kNoFace), spot_hubs_);
  });
}

}  // namespace pf::rt
