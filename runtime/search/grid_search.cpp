// Sturtevant and Rabin, "Canonical orderings on grids" (2016): every method is one best-first
// search, with an ordering, a jumping policy and an estimate.
#include "runtime/search/grid_search.hpp"

#include "runtime/search/ordering.hpp"
#include "runtime/search/scan.hpp"

namespace pf::rt {
namespace {

bool is_canonical(GridMethod method) {
  return method != GridMethod::kDijkstra && method != GridMethod::kAStar;
}
bool is_guided(GridMethod method) {
  return method != GridMethod::kDijkstra && method != GridMethod::kCanonicalDijkstra;
}
bool jumps(GridMethod method) {
  return is_canonical(method) && method != GridMethod::kCanonicalAStar;
}

// How far a successor's key usually lies above its parent's.
Cost usual_rise(const GridView& grid, GridMethod method) {
  if (jumps(method)) return 200 * grid.cost_scale();
  return (grid.terrain != nullptr ? 8 : 3) * grid.cost_scale();
}

}  // namespace

/// Generates the successors of one node.
class GridSearch::Expansion {
 public:
  Expansion(GridSearch& owner, Vertex node, Cost cost)
      : owner_(owner), grid_(owner.grid_), node_(node), cell_(owner.cell_of(node)), cost_(cost) {}

  DirectionSet steps_after(const Ordering& ordering, Direction arrival) const {
    return ordering.canonical_steps(grid_.open.rows, grid_.open.rows.index(cell_), arrival);
  }

  void step(Direction direction) {
    reach(moved(cell_, direction), length_of(direction), direction);
  }

  void step_over_terrain(Direction direction) {
    const Cell next = moved(cell_, direction);
    const Cost terrain = Cost{grid_.terrain[node_]} + grid_.terrain[grid_.cell_number(next)];
    reach(next, length_of(direction) * terrain, direction);
  }

  template <Direction Way>
  void jump() {
    if (is_first_leg(Way, grid_.moves)) {
      jump_and_branch<Way>();
    } else if constexpr (!is_diagonal(Way)) {
      jump_straight<Way>(cell_, {grid_.open, cell_}, 0, owner_.jump_limit_);
    }
  }

  void take_links() {
    if (grid_.links.empty() || !owner_.stops_.may_be_at(cell_)) return;
    for (const GridLink& link : links_from(grid_, cell_)) {
      if (is_usable(grid_, link)) reach(link.to, link.cost, Direction::kLink);
    }
  }

 private:
  [[gnu::always_inline]] void reach(Cell cell, Cost further, Direction arrival) {
    owner_.search_.reach(grid_.cell_number(cell), cost_ + further, node_, arrival,
                         [&] { return owner_.estimate_(cell); });
  }
  [[gnu::noinline]] void land(Cell cell, Cost further, Direction arrival) {
    reach(cell, further, arrival);
  }

  template <Direction Way>
  [[gnu::always_inline]] void jump_straight(Cell from, CellBits bits, Cost so_far, int32_t limit) {
    const Run run = owner_.stops_.scan<Way>(grid_, from, bits, limit);
    if (run.turns) land(moved(from, Way, run.steps), so_far + run.steps * kStraight, Way);
  }

  // The cells where branches leave are not nodes: what a branch finds hangs from this node.
  template <Direction Way>
  void jump_and_branch() {
    constexpr std::array<Direction, 2> kBranches = branches_of(Way);
    constexpr Cell kStep = step_of(Way);
    Cell cell = cell_;
    CellBits bits(grid_.open, cell);
    Cost so_far = 0;
    for (int32_t limit = owner_.jump_limit_ - 1;; --limit) {
      cell = moved(cell, Way);
      bits.move(grid_.open, kStep);
      so_far += length_of(Way);
      if (limit == 0 || owner_.stops_.contains(grid_, cell)) return land(cell, so_far, Way);
      jump_straight<kBranches[0]>(cell, bits, so_far, limit);
      jump_straight<kBranches[1]>(cell, bits, so_far, limit);
      if (!can_step(grid_.open.rows, bits.in_rows, kStep)) return;
    }
  }

  GridSearch& owner_;
  const GridView& grid_;
  Vertex node_;
  Cell cell_;
  Cost cost_;
};

bool supports(GridMethod method, const GridView& grid) {
  return grid.moves != Moves::kAnyAngle && (grid.terrain == nullptr || !is_canonical(method));
}

bool GridSearch::allocate(const pf_allocator& allocator, int32_t width, int32_t height,
                          size_t node_capacity) {
  return stops_.allocate(allocator, width, height) &&
         search_.allocate(allocator, static_cast<size_t>(width) * height, node_capacity);
}

void GridSearch::begin(const GridView& grid, const GridSearchOptions& options, Cell start,
                       Cell goal) {
  assert(supports(options.method, grid));
  grid_ = grid;
  method_ = options.method;
  const uint32_t limit = method_ == GridMethod::kBoundedJps ? options.jump_limit : UINT32_MAX;
  jump_limit_ = static_cast<int32_t>(std::clamp<uint32_t>(limit, 1, 2 * kMaxGridSide));
  if (!is_guided(method_)) {
    estimate_ = {};
  } else if (options.estimate.cost_to_goal != nullptr) {
    estimate_ = GridEstimate(options.estimate);
  } else {
    estimate_ = GridEstimate(grid, goal);
  }
  stops_.reset(grid, goal);
  search_.begin(grid.cell_number(goal), is_guided(method_) ? options.weight : 1,
                usual_rise(grid, method_));
  search_.reach(grid.cell_number(start), 0, kNoVertex, Direction::kNone,
                [&] { return estimate_(start); });
}

pf_status GridSearch::advance(uint64_t work_budget) {
  const Ordering ordering(grid_.moves);
  const bool canonical = is_canonical(method_);
  const auto run = [&](auto follow) {
    return search_.advance(work_budget, [&](Vertex node, Cost cost, Direction arrival) {
      Expansion from(*this, node, cost);
      for_each_direction(from.steps_after(ordering, canonical ? arrival : Direction::kNone),
                         [&](Direction way) { follow(from, way); });
      from.take_links();
    });
  };
  if (jumps(method_)) {
    return run([](Expansion& from, Direction way) {
      with_constant(way, [&](auto constant) { from.jump<constant.value>(); });
    });
  }
  if (grid_.terrain != nullptr) {
    return run([](Expansion& from, Direction way) { from.step_over_terrain(way); });
  }
  return run([](Expansion& from, Direction way) { from.step(way); });
}

}  // namespace pf::rt
