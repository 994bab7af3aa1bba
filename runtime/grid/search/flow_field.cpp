#include "runtime/grid/search/flow_field.hpp"

#include <limits>
#include <tuple>

#include "runtime/grid/search/ordering.hpp"
#include "runtime/grid/search/scan.hpp"

namespace pf::rt {

/// Spreads marks from the goals. On uniform ground it marks whole canonical runs at once, and
/// queues only the cells where they may turn.
class FlowField::Flood {
 public:
  Flood(FlowField& field, Cost limit)
      : field_(field), grid_(field.grid_), limit_(std::min(limit, kMostCost)) {}

  void run(std::span<const Cell> goals, Cell origin) {
    for (const Cell point : goals) {
      const Cell goal{point.x - origin.x, point.y - origin.y};
      if (grid_.open.test(goal)) offer(goal, 0, Direction::kNone);
    }
    const Ordering ordering(grid_.moves);
    while (!field_.open_.empty()) {
      const auto [cost, node] = field_.open_.pop();
      const Cell cell = {static_cast<int32_t>(node % kMaxGridSide),
                         static_cast<int32_t>(node / kMaxGridSide)};
      if (field_.cost_at(cell) == cost) expand(ordering, cell, cost);
    }
    field_.box_ = box_;
  }

 private:
  static Mark mark_of(Cost cost, Direction step) {
    return cost << kStepBits | static_cast<Mark>(step);
  }

  void cover(Cell cell) {
    box_.least = {std::min(box_.least.x, cell.x), std::min(box_.least.y, cell.y)};
    box_.most = {std::max(box_.most.x, cell.x), std::max(box_.most.y, cell.y)};
  }

  [[gnu::always_inline]] bool improve(Cell cell, Cost cost, Direction step) {
    Mark& old = field_.marks_[field_.index_of(cell)];
    if (cost >= old >> kStepBits || cost > limit_) return false;
    old = mark_of(cost, step);
    cover(cell);
    return true;
  }
  void queue(Cell cell, Cost cost) { field_.open_.push(cost, cell.y * kMaxGridSide + cell.x); }
  void offer(Cell cell, Cost cost, Direction step) {
    if (improve(cell, cost, step)) queue(cell, cost);
  }

  void expand(const Ordering& ordering, Cell cell, Cost cost) {
    const BitGrid& rows = grid_.open.rows;
    if (grid_.terrain != nullptr) {
      for_each_direction(ordering.legal_steps(rows, rows.index(cell)), [&](Direction way) {
        const Cell next = moved(cell, way);
        offer(next, cost + grid_.step_cost(cell, next), reversed(way));
      });
    } else {
      const Direction step = field_.step_at(cell);
      const Direction arrival = is_step(step) ? reversed(step) : step;
      for_each_direction(
          ordering.canonical_steps(rows, rows.index(cell), arrival), [&](Direction way) {
            with_constant(way, [&](auto constant) { fill<constant.value>(cell, cost); });
          });
    }
    if (!field_.stops_.may_be_at(cell)) return;
    for (const GridLink& link : links_from(grid_, cell)) {
      if (is_usable(grid_, link)) offer(link.to, cost + link.cost, Direction::kLink);
    }
  }

  template <Direction Way>
  void fill(Cell from, Cost cost) {
    if (is_first_leg(Way, grid_.moves)) {
      fill_and_branch<Way>(from, cost);
    } else if constexpr (!is_diagonal(Way)) {
      fill_straight<Way>(from, {grid_.open, from}, cost, true);
    }
  }

  // One copy for each direction: inlining it would double the size of this file's code.
  template <Direction Way>
  [[gnu::noinline]] void fill_straight(Cell from, CellBits bits, Cost cost, bool may_stop) {
    Run run =
        scan<Way>(grid_.open, bits,
                  static_cast<int32_t>(std::min<Cost>((limit_ - cost) / kStraight, kMaxGridSide)));
    if (may_stop) run = field_.stops_.cut(grid_, from, Way, run);
    const auto stride = static_cast<ptrdiff_t>(step_of(Way).y * field_.pitch_ + step_of(Way).x);
    Mark* at = &field_.marks_[field_.index_of(from)];
    // With the greatest step code, a mark is below another only if its cost is.
    constexpr Mark kCodes = (1 << kStepBits) - 1;
    Mark mark = cost << kStepBits | kCodes;
    int32_t left = run.steps;
    for (; left > 0; --left) {
      at += stride;
      mark += kStraight << kStepBits;
      if (mark >= *at) break;
      *at = mark - kCodes + static_cast<Mark>(reversed(Way));
    }
    const Cell last = moved(from, Way, run.steps - left);
    cover(last);
    if (run.turns && left == 0 && run.steps > 0) queue(last, mark >> kStepBits);
  }

  template <Direction Way>
  void fill_and_branch(Cell cell, Cost cost) {
    constexpr std::array<Direction, 2> kBranches = branches_of(Way);
    CellBits bits(grid_.open, cell);
    do {
      cell = moved(cell, Way);
      bits.move(grid_.open, step_of(Way));
      cost += length_of(Way);
      if (!improve(cell, cost, reversed(Way))) return;
      if (field_.stops_.may_branch_to(cell, Way)) return queue(cell, cost);
      fill_straight<kBranches[0]>(cell, bits, cost, false);
      fill_straight<kBranches[1]>(cell, bits, cost, false);
    } while (can_step(grid_.open.rows, bits.in_rows, step_of(Way)));
  }

  FlowField& field_;
  const GridView& grid_;
  Cost limit_;
  Box box_;
};

bool FlowField::allocate(const pf_allocator& allocator, int32_t width, int32_t height,
                         size_t link_count) {
  // An odd number of cache lines, so that the cells of a column do not fight over one cache set.
  pitch_ = (static_cast<size_t>(width + 7) / 8 | 1) * 8;
  // The first flood clears it all. Most queries that hold a field never flood, nor touch its pages.
  box_ = {{0, 0}, {width - 1, height - 1}};
  return marks_.allocate(allocator, pitch_ * height) &&
         turned_links_.allocate(allocator, link_count) &&
         stops_.allocate(allocator, width, height) &&
         open_.allocate(allocator, static_cast<size_t>(width) * height);
}

void FlowField::flood(const GridView& grid, std::span<const Cell> goals,
                      const FlowOptions& options) {
  assert(grid.moves != Moves::kAnyAngle);
  clear();
  grid_ = grid;
  if (!options.outward) turn_links_round();
  stops_.reset(grid_, std::nullopt);
  open_.reset((grid.terrain != nullptr ? 8 : 200) * grid.cost_scale());
  Flood(*this, options.limit).run(goals, options.origin);
}

void FlowField::clear() {
  for (int32_t y = box_.least.y; y <= box_.most.y; ++y) {
    std::fill_n(&marks_[index_of({box_.least.x, y})], box_.most.x - box_.least.x + 1, kUnmarked);
  }
}

void FlowField::turn_links_round() {
  turned_links_.clear();
  for (GridLink link : grid_.links) {
    std::swap(link.from, link.to);
    turned_links_.push(link);
  }
  std::ranges::sort(turned_links_, {}, [&](const GridLink& link) {
    return std::tuple(grid_.cell_number(link.from), grid_.cell_number(link.to), link.cost, link.id);
  });
  grid_.links = turned_links_;
}

GridLink FlowField::link_at(Cell cell) const {
  GridLink found = *std::ranges::find_if(grid_.links, [&](const GridLink& link) {
    return same_cell(link.to, cell) && is_usable(grid_, link) &&
           cost_at(link.from) + link.cost == cost_at(cell);
  });
  std::swap(found.from, found.to);
  return found;
}

void FlowField::write(std::span<double> distances, std::span<uint8_t> steps) const {
  const auto scale = static_cast<double>(grid_.cost_scale());
  const auto write_cells = [&](auto cells, auto value_of) {
    auto* out = cells.data();
    for (int32_t y = box_.least.y; y <= box_.most.y; ++y) {
      auto* first = cells.data() + grid_.cell_number({box_.least.x, y});
      std::fill(out, first, value_of(kUnmarked));
      const Mark* row = &marks_[index_of({0, y})];
      out = std::transform(row + box_.least.x, row + box_.most.x + 1, first, value_of);
    }
    std::fill(out, cells.data() + grid_.cell_count(), value_of(kUnmarked));
  };
  if (!distances.empty()) {
    write_cells(distances, [scale](Mark mark) {
      if (mark == kUnmarked) return std::numeric_limits<double>::infinity();
      return static_cast<double>(static_cast<int64_t>(mark >> kStepBits)) / scale;
    });
  }
  if (!steps.empty()) {
    write_cells(steps, [](Mark mark) { return static_cast<uint8_t>(step_in(mark)); });
  }
}

}  // namespace pf::rt
