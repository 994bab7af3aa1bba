#include <tbb/enumerable_thread_specific.h>

#include "compiler/base/node_heap.hpp"
#include "runtime/grid/blocks/flow_field.hpp"
#include "runtime/grid/links.hpp"
#include "runtime/grid/search/grid_search.hpp"
#include "tools/analysis/state_space.hpp"

namespace pf::compiler {
namespace {

using rt::Cell;

struct StraightLine {
  Cell goal;
  double cost_per_cell;

  static Cost estimate(void* context, Cell cell) {
    const auto& line = *static_cast<const StraightLine*>(context);
    return static_cast<Cost>(line.cost_per_cell *
                             rt::Coordinates::length({cell.x, cell.y}, {line.goal.x, line.goal.y}));
  }
};

class GridStates final : public StateSpace {
 public:
  explicit GridStates(const rt::BakedGrid& baked) : baked_(baked), grid_(baked.view) {
    if (grid_.moves == rt::Moves::kAnyAngle) step_by_eight_moves();
    for (Vertex state = 0; state < grid_.cell_count(); ++state) {
      if (grid_.open.test(grid_.cell_at(state))) states_.push_back(state);
    }
  }

  void list_arcs(Vertex state, std::vector<Arc>& arcs) const override {
    arcs.clear();
    const Cell from = grid_.cell_at(state);
    for (const Cell step : rt::kDirectionSteps) {
      const Cell to{from.x + step.x, from.y + step.y};
      if (grid_.can_step(from, to))
        arcs.push_back({grid_.cell_number(to), grid_.step_cost(from, to)});
    }
    for (const rt::GridLink& link : links_from(grid_, from)) {
      if (is_usable(grid_, link)) arcs.push_back({grid_.cell_number(link.to), link.cost});
    }
  }

  uint32_t island(Vertex state) const override {
    return baked_.islands.at(grid_.open.rows, grid_.cell_at(state));
  }
  double length(Cost cost) const override { return grid_.to_length(cost); }
  pf_position centre(Vertex state) const override {
    const Cell cell = baked_.to_source(grid_.cell_at(state));
    return {static_cast<double>(cell.x), static_cast<double>(cell.y), 0};
  }

  const PathTree& flood(Vertex root, Side side) const override {
    bool ready = false;
    auto& [field, tree] = floods_.local(ready);
    if (!ready) {
      require_memory(field.allocate({}, grid_));
      tree.cost.resize(grid_.cell_count());
      tree.parent.resize(grid_.cell_count());
    }
    field.flood(std::array{grid_.cell_at(root)}, {.outward = side == kForward});
    tree.reached.clear();
    for (int32_t y = 0; y < grid_.height(); ++y) {
      for (int32_t x = 0; x < grid_.width(); ++x) {
        const Vertex state = grid_.cell_number({x, y});
        tree.cost[state] = field.cost_at({x, y});
        if (tree.cost[state] == kNoCost) continue;
        tree.reached.push_back(state);
        tree.parent[state] = grid_.cell_number(next_cell(field, {x, y}));
      }
    }
    return tree;
  }

  std::optional<double> expansions_per_step(Vertex start, Vertex goal) const override {
    bool ready = false;
    rt::GridSearch& search = searches_.local(ready);
    if (!ready) require_memory(search.allocate({}, grid_.width(), grid_.height(), 0));
    StraightLine line{grid_.cell_at(goal),
                      static_cast<double>(grid_.cost_scale()) * grid_.least_terrain / rt::kPlain};
    rt::GridSearchOptions options{.method = PF_ASTAR};
    // A link or a staggered step may be cheaper than this straight line, and the runtime's own
    // heuristic allows for that.
    if (grid_.links.empty() && !is_staggered(grid_.moves))
      options.heuristic = {StraightLine::estimate, &line};
    search.begin(grid_, options, grid_.cell_at(start), line.goal);
    search.advance();
    return static_cast<double>(search.expanded()) / static_cast<double>(cells_on_path(search));
  }

 private:
  struct Flood {
    rt::FlowField field;
    PathTree tree;
  };

  void step_by_eight_moves() {
    grid_.moves = rt::Moves::kEight;
    links_.assign(grid_.links.begin(), grid_.links.end());
    for (rt::GridLink& link : links_)
      link.cost = std::max<Cost>(link.cost * rt::kStraight / rt::kAnyAngleUnit, 1);
    grid_.links = links_;
  }

  static Cell next_cell(const rt::FlowField& field, Cell cell) {
    const rt::Direction step = field.step_at(cell);
    if (is_step(step)) return moved(cell, step);
    return step == rt::Direction::kLink ? field.link_at(cell).to : cell;
  }

  size_t cells_on_path(const rt::GridSearch& search) const {
    std::vector<Cell> points(search.waypoints({}));
    search.waypoints(points);
    std::vector<pf_link_use> links(search.link_uses({}));
    search.link_uses(links);
    size_t cells = 1;
    for (size_t index = 1; index < points.size(); ++index) {
      const size_t steps = step_count(grid_.moves, points[index - 1], points[index]);
      cells += std::ranges::count(links, index, &pf_link_use::point) == 0 ? steps : 1;
    }
    return cells;
  }

  const rt::BakedGrid& baked_;
  rt::GridView grid_;
  std::vector<rt::GridLink> links_;
  mutable tbb::enumerable_thread_specific<Flood> floods_;
  mutable tbb::enumerable_thread_specific<rt::GridSearch> searches_;
};

}  // namespace

std::unique_ptr<StateSpace> states_of_grid(const rt::BakedGrid& grid) {
  return std::make_unique<GridStates>(grid);
}

}  // namespace pf::compiler
