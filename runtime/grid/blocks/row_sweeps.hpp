// The sweeps of block_kernel.hpp, written once for vectors of any width and for scalars.
//
// With N lanes a row takes K = 16 / N vectors, and lane i of vector j holds cell K * i + j. Most
// steps along the row then join the same lane of two vectors, and need no shuffle. Shuffles rotate
// the lanes, which is harmless, since any step off the end of the row costs infinity.

// This guard lets Highway include the file once for each instruction set.
#if defined(PF_ROW_SWEEPS) == defined(HWY_TARGET_TOGGLE)
#ifdef PF_ROW_SWEEPS
#undef PF_ROW_SWEEPS
#else
#define PF_ROW_SWEEPS
#endif

#include <hwy/highway.h>

#include "runtime/grid/blocks/block_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace pf::rt::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// One cell at a time, in 64 bits.
struct ScalarLanes {
  using T = Cost;
  using V = Cost;
  using Row = std::array<V, kBlockSide>;
  static constexpr size_t kCount = 1;
  static constexpr T kInfinity = kNoCost;

  static V all(T value) { return value; }
  static V add(V a, V b) { return a + b; }
  static V min(V a, V b) { return std::min(a, b); }
  static V either(V a, V b) { return a | b; }
  static V differ(V a, V b) { return a ^ b; }
  static bool any(V bits) { return bits != 0; }
  static V times(V a, T factor) { return a * factor; }
  static V halved(V a, int times) { return a >> times; }
  static V barred_if_zero(V a) { return a == 0 ? kInfinity : 0; }
  static V masked(V a, V bits) { return a & bits; }
  template <int kLanes>
  static V rotated(V a) {
    return a;
  }
  static V highest_finite(V highest, V /*a*/) { return highest; }
  static T highest_lane(V a) { return a; }

  template <class Stored>
  static Row load_row(const Stored* cells) {
    Row row;
    std::copy_n(cells, kBlockSide, row.begin());
    return row;
  }
  static void store_row(const Row& row, T* cells) { std::ranges::copy(row, cells); }
};

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
struct VectorLanes {
  using T = uint32_t;
  using D = hn::CappedTag<T, kBlockSide>;
  using Signed = hn::RebindToSigned<D>;
  using V = hn::Vec<D>;
  static constexpr size_t kCount = hn::MaxLanes(D());
  using Row = std::array<V, kBlockSide / kCount>;
  static constexpr T kInfinity = BlockField::kNarrowInfinity;

  static HWY_INLINE V all(T value) { return hn::Set(D(), value); }
  static HWY_INLINE V add(V a, V b) { return hn::Add(a, b); }
  static HWY_INLINE V min(V a, V b) { return hn::Min(a, b); }
  static HWY_INLINE V either(V a, V b) { return hn::Or(a, b); }
  static HWY_INLINE V differ(V a, V b) { return hn::Xor(a, b); }
  static HWY_INLINE bool any(V bits) { return !hn::AllTrue(D(), hn::Eq(bits, all(0))); }
  static HWY_INLINE V times(V a, T factor) { return hn::Mul(a, all(factor)); }
  static HWY_INLINE V halved(V a, int times) { return hn::ShiftRightSame(a, times); }
  static HWY_INLINE V barred_if_zero(V a) {
    return hn::IfThenElseZero(hn::Eq(a, all(0)), all(kInfinity));
  }
  static HWY_INLINE V masked(V a, V bits) { return hn::And(a, bits); }
  /// Moves each lane this many places to the right.
  template <int kLanes>
  static HWY_INLINE V rotated(V a) {
#if HWY_TARGET == HWY_WASM
    // There Highway 1.0 looks up lanes a byte at a time, through memory.
    constexpr int kBytes = (-kLanes & 3) * sizeof(T);
    if constexpr (kBytes != 0) a = hn::CombineShiftRightBytes<kBytes>(D(), a, a);
    return a;
#else
    alignas(64) static constexpr auto kFrom = [] {
      std::array<int32_t, kCount> from{};
      for (size_t lane = 0; lane < kCount; ++lane)
        from[lane] = static_cast<int32_t>((lane - kLanes) % kCount);
      return from;
    }();
    return hn::TableLookupLanes(a, hn::SetTableIndices(D(), kFrom.data()));
#endif
  }
  /// Adding one makes infinity negative.
  static HWY_INLINE V highest_finite(V highest, V a) {
    return hn::BitCast(
        D(), hn::Max(hn::BitCast(Signed(), highest), hn::BitCast(Signed(), add(a, all(1)))));
  }
  static HWY_INLINE T highest_lane(V a) { return hn::GetLane(hn::MaxOfLanes(D(), a)); }

  template <class Stored>
  static HWY_INLINE Row load_row(const Stored* cells) {
    const hn::Rebind<Stored, D> stored;
    std::array<hn::Vec<decltype(stored)>, kBlockSide / kCount> parts;
    if constexpr (kCount == 16) {
      parts[0] = hn::LoadU(stored, cells);
    } else if constexpr (kCount == 8) {
      hn::LoadInterleaved2(stored, cells, parts[0], parts[1]);
    } else {
      hn::LoadInterleaved4(stored, cells, parts[0], parts[1], parts[2], parts[3]);
    }
    if constexpr (std::is_same_v<Stored, T>) {
      return parts;
    } else {
      Row row;
      for (size_t part = 0; part < row.size(); ++part) row[part] = hn::PromoteTo(D(), parts[part]);
      return row;
    }
  }
  template <class Parts>
  static HWY_INLINE void store_row(const Parts& row, T* cells) {
    if constexpr (kCount == 16) {
      hn::StoreU(row[0], D(), cells);
    } else if constexpr (kCount == 8) {
      hn::StoreInterleaved2(row[0], row[1], D(), cells);
    } else {
      hn::StoreInterleaved4(row[0], row[1], row[2], row[3], D(), cells);
    }
  }
};
#endif

template <class L>
class RowSweeps {
  using T = typename L::T;
  using V = typename L::V;
  using Row = typename L::Row;
  static constexpr size_t kLast = kBlockSide / L::kCount - 1;

 public:
  /// What steps cost in one sense: down and to the right, or else the same steps reversed. Each is
  /// kept at the upper row and the left column that it touches.
  struct Weights {
    std::array<Row, kBlockSide> across;
    std::array<Row, kBlockSide> down;
    std::array<Row, kBlockSide> falling;  ///< To the right.
    std::array<Row, kBlockSide> rising;   ///< To the left.
  };

  /// Fills `weights[0]`, and `weights[1]` too if some steps go one way only.
  static void load(const BlockKernel::State& state, Weights* weights) {
    load_terrain(state, weights[0]);
    if (state.ground.grid->step_masks == nullptr) return;
    if (state.ground.grid->has_one_way_steps) {
      weights[1] = weights[0];
      bar_steps(state, kBackward, weights[1]);
    }
    bar_steps(state, kForward, weights[0]);
  }

  /// What a block is settled from.
  struct Start {
    std::array<std::array<T, kBlockSide>, 4> borders;  ///< By `Direction`.
    bool has_cells;        ///< Otherwise they are all taken to be infinite.
    uint32_t seeded_rows;  ///< Cells in any other row are already settled among themselves.
    bool upward;
  };

  /// Lowers `cells` to their fixed point, and returns a bound on those that are finite.
  static HWY_INLINE T settle(const BlockKernel::State& state, const Weights* weights,
                             const Start& start, T* cells) {
    const bool one_way = state.ground.grid->has_one_way_steps;
    const Weights& forth = weights[one_way ? state.side : 0];
    const Weights& back = weights[one_way ? opposite(state.side) : 0];
    std::array<Row, kBlockSide> rows;
    uint32_t unscanned = start.seeded_rows | take_borders(state.ground.cells, start, cells, rows);

    // The rows that have changed since the pass in each direction last took steps from them.
    uint32_t for_this_pass = 0;
    uint32_t for_next_pass = 0;
    for (int step = start.upward ? -1 : 1; (unscanned | for_this_pass) != 0; step = -step) {
      const Weights& vertical = step > 0 ? forth : back;
      const Row* rightwards = (step > 0 ? vertical.falling : vertical.rising).data();
      const Row* leftwards = (step > 0 ? vertical.rising : vertical.falling).data();
      const auto lower = [&](const Row& from, int y, Row& row) HWY_ATTR {
        const int upper = step > 0 ? y - 1 : y;
        return L::any(
            step_from(from, vertical.down[upper], rightwards[upper], leftwards[upper], row));
      };
      // Testing the rows all at once spares a branch for each, and most need nothing.
      uint32_t waiting = unscanned;
      const uint32_t beside = (step > 0 ? for_this_pass << 1 : for_this_pass >> 1) & 0xFFFF;
      for (int y = step > 0 ? 1 : 0, end = y + kBlockSide - 1; y < end && beside != 0; ++y) {
        Row row = rows[y];
        waiting |= uint32_t{lower(rows[y - step], y, row)} << y;
      }
      while (waiting != 0) {
        int y = step > 0 ? std::countr_zero(waiting) : 31 - std::countl_zero(waiting);
        Row row = rows[y];
        if (static_cast<unsigned>(y - step) < kBlockSide) lower(rows[y - step], y, row);
        for (;;) {
          if (can_slide(forth, back, y, row)) scan(forth, back, y, row);
          const Row from = rows[y] = row;
          for_next_pass |= 1U << y;
          waiting &= ~(1U << y);
          y += step;
          if (static_cast<unsigned>(y) >= kBlockSide) break;
          row = rows[y];
          if (!(lower(from, y, row) | ((waiting >> y & 1) != 0))) break;
        }
      }
      unscanned = 0;
      for_this_pass = std::exchange(for_next_pass, 0);
    }

    V highest = L::all(0);
    for (size_t y = 0; y < kBlockSide; ++y) {
      L::store_row(rows[y], cells + y * kBlockSide);
      for (const V part : rows[y]) highest = L::highest_finite(highest, part);
    }
    return L::highest_lane(highest);
  }

  static void find_steps(const BlockKernel::State& state, const Weights* weights, const T* cells,
                         T* ways) {
    const bool one_way = state.ground.grid->has_one_way_steps;
    const Weights& forth = weights[one_way ? state.side : 0];
    const Weights& back = weights[one_way ? opposite(state.side) : 0];
    const auto row_at = [&](int y) HWY_ATTR { return L::load_row(cells + y * kBlockSide); };
    for (int y = 0; y < kBlockSide; ++y) {
      const Row row = row_at(y);
      Row found;
      found.fill(L::all(static_cast<T>(Direction::kNone)));
      // `offer(part)` is the cost by way of the neighbour in that direction.
      const auto try_way = [&](Direction way, auto offer) HWY_ATTR {
        for (size_t part = 0; part <= kLast; ++part) {
          const V misses = L::min(L::differ(offer(part), row[part]), L::all(1));
          found[part] = L::min(found[part], L::add(L::times(misses, kDirectionSteps.size()),
                                                   L::all(static_cast<T>(way))));
        }
      };
      const auto try_sides = [&](const Row& from, Direction west, const Row& rightwards,
                                 Direction east, const Row& leftwards) HWY_ATTR {
        try_way(west, [&](size_t part) HWY_ATTR { return from_left(from, rightwards, part); });
        try_way(east,
                [&](size_t part) HWY_ATTR { return L::add(next(from, part), leftwards[part]); });
      };
      const auto try_row = [&](const Row& from, Direction way, const Row& straight) HWY_ATTR {
        try_way(way, [&](size_t part) HWY_ATTR { return L::add(from[part], straight[part]); });
      };
      using enum Direction;
      try_sides(row, kWest, forth.across[y], kEast, back.across[y]);
      if (y > 0) {
        const Row above = row_at(y - 1);
        try_row(above, kNorth, forth.down[y - 1]);
        try_sides(above, kNorthWest, forth.falling[y - 1], kNorthEast, forth.rising[y - 1]);
      }
      if (y + 1 < kBlockSide) {
        const Row below = row_at(y + 1);
        try_row(below, kSouth, back.down[y]);
        try_sides(below, kSouthWest, back.rising[y], kSouthEast, back.falling[y]);
      }
      L::store_row(found, ways + y * kBlockSide);
    }
  }

 private:
  static constexpr auto kColumnBits = [] {
    std::array<T, kBlockSide> bits{};
    for (size_t x = 0; x < kBlockSide; ++x) bits[x] = T{1} << x;
    return bits;
  }();

  /// Fills `rows`, and returns those that a border has lowered.
  static HWY_INLINE uint32_t take_borders(const Rectangle& block, const Start& start,
                                          const T* cells, std::array<Row, kBlockSide>& rows) {
    const auto& [east, south, west, north] = start.borders;
    const Row bits = L::load_row(kColumnBits.data());
    const V not_first = L::barred_if_zero(L::masked(bits[0], L::all(1)));
    Row not_last, unreached;
    for (size_t part = 0; part <= kLast; ++part) {
      not_last[part] =
          L::barred_if_zero(L::masked(bits[part], L::all(T{1} << (block.width() - 1))));
      unreached[part] = L::all(L::kInfinity);
    }
    uint32_t lowered = 0;
    const auto lower = [&](int y, const Row& before, const Row& offered) HWY_ATTR {
      V changes = L::all(0);
      for (size_t part = 0; part <= kLast; ++part) {
        const V least = L::min(before[part], offered[part]);
        changes = L::either(changes, L::differ(least, before[part]));
        rows[y][part] = least;
      }
      lowered |= uint32_t{L::any(changes)} << y;
    };
    for (int y = 0; y < kBlockSide; ++y) {
      Row sides;
      for (size_t part = 0; part <= kLast; ++part)
        sides[part] = L::either(not_last[part], L::all(east[y]));
      sides[0] = L::min(sides[0], L::either(not_first, L::all(west[y])));
      lower(y, start.has_cells ? L::load_row(cells + y * kBlockSide) : unreached, sides);
    }
    lower(0, rows[0], L::load_row(north.data()));
    lower(block.height() - 1, rows[block.height() - 1], L::load_row(south.data()));
    return lowered;
  }

  /// The costs in `row[part]` of arriving from the cells one to the left in `from`.
  static HWY_INLINE V from_left(const Row& from, const Row& rightwards, size_t part) {
    return part > 0 ? L::add(from[part - 1], rightwards[part - 1])
                    : L::template rotated<1>(L::add(from[kLast], rightwards[kLast]));
  }
  /// The cells one to the right of those in `row[part]`.
  static HWY_INLINE V next(const Row& row, size_t part) {
    return part < kLast ? row[part + 1] : L::template rotated<-1>(row[0]);
  }
  static HWY_INLINE V sum(V a, V b) { return L::min(L::add(a, b), L::all(L::kInfinity)); }
  /// Infinity where `barred` is.
  static HWY_INLINE V unless(V barred, V cost) {
    return L::kCount > 1 ? L::either(barred, cost)
                         : L::min(L::either(barred, cost), L::all(L::kInfinity));
  }

  static void load_terrain(const BlockKernel::State& state, Weights& weights) {
    const GridView& grid = *state.ground.grid;
    const Rectangle cells = state.ground.cells;
    const Terrain* terrain = state.ground.terrain;
    const size_t pitch = state.ground.pitch;
    const Row bits = L::load_row(kColumnBits.data());
    const V off_the_end = L::barred_if_zero(L::masked(bits[kLast], L::all(0x7FFF)));
    // Without terrain each cell counts the scale, and a step costs half of what it would with it.
    const int halvings = terrain == nullptr ? 1 : 0;
    const T scale = terrain == nullptr ? static_cast<T>(state.ground.scale) : 1;
    const V no_diagonals = L::all(grid.moves == Moves::kFour ? L::kInfinity : 0);
    const V cuts_corners = L::all(grid.step_masks != nullptr ? 0 : L::kInfinity);
    const auto diagonal = static_cast<T>(grid.diagonal_length) * scale;

    Row straight_above{}, diagonal_above{}, wall_above{}, pair_wall_above{};
    for (int32_t y = 0; y < kBlockSide; ++y) {
      Row costs, straight, slanted, wall, pair_wall;
      if (terrain != nullptr) {
        costs = L::load_row(terrain + y * pitch);
      } else {
        const BitGrid& open = grid.open.rows;
        const uint64_t row =
            y < cells.height() ? open.bits_from(open.index({cells.left, cells.top + y})) : 0;
        const V open_bits = L::all(static_cast<T>(row & ((1U << cells.width()) - 1)));
        for (size_t part = 0; part <= kLast; ++part)
          costs[part] = L::min(L::masked(open_bits, bits[part]), L::all(1));
      }
      for (size_t part = 0; part <= kLast; ++part) {
        straight[part] = L::times(costs[part], static_cast<T>(kStraight) * scale);
        slanted[part] = L::times(costs[part], diagonal);
        wall[part] = L::barred_if_zero(costs[part]);
      }
      for (size_t part = 0; part <= kLast; ++part) {
        const V edge = part == kLast ? off_the_end : L::all(0);
        const auto step = [&](V barred, V from, V to) HWY_ATTR {
          return unless(barred, L::halved(L::add(from, to), halvings));
        };
        pair_wall[part] = L::either(L::either(wall[part], next(wall, part)), edge);
        weights.across[y][part] = step(pair_wall[part], straight[part], next(straight, part));
        if (y == 0) continue;
        const V corner = L::masked(L::either(pair_wall[part], pair_wall_above[part]), cuts_corners);
        const V barred = L::either(L::either(corner, no_diagonals), edge);
        weights.down[y - 1][part] =
            step(L::either(wall[part], wall_above[part]), straight_above[part], straight[part]);
        weights.falling[y - 1][part] = step(barred, diagonal_above[part], next(slanted, part));
        weights.rising[y - 1][part] = step(barred, next(diagonal_above, part), slanted[part]);
      }
      straight_above = straight;
      diagonal_above = slanted;
      wall_above = wall;
      pair_wall_above = pair_wall;
    }
  }

  /// Bars the steps that the grid's masks do not allow.
  static void bar_steps(const BlockKernel::State& state, Side sense, Weights& weights) {
    const uint8_t* masks = state.ground.masks;
    const size_t pitch = state.ground.pitch;
    const auto bar = [&](V& weight, V from, V to, Direction way) HWY_ATTR {
      const V allowed = sense == kForward ? L::masked(from, L::all(bit_of(way)))
                                          : L::masked(to, L::all(bit_of(reversed(way))));
      weight = unless(L::barred_if_zero(allowed), weight);
    };
    Row row = L::load_row(masks);
    for (int32_t y = 0; y < kBlockSide; ++y) {
      const Row below = L::load_row(masks + (y + 1) % kBlockSide * pitch);
      for (size_t part = 0; part <= kLast; ++part) {
        bar(weights.across[y][part], row[part], next(row, part), Direction::kEast);
        if (y + 1 == kBlockSide) continue;
        bar(weights.down[y][part], row[part], below[part], Direction::kSouth);
        bar(weights.falling[y][part], row[part], next(below, part), Direction::kSouthEast);
        bar(weights.rising[y][part], next(row, part), below[part], Direction::kSouthWest);
      }
      row = below;
    }
  }

  /// The cost of the steps from the last cell of each lane to that of the next.
  static HWY_INLINE V lane_span(const Row& across) {
    if constexpr (kLast == 0) return across[0];
    V within = across[0];
    for (size_t part = 1; part < kLast; ++part) within = sum(within, across[part]);
    return sum(across[kLast], L::template rotated<-1>(within));
  }

  /// Each stage takes the runs of `kReach` lanes, which cost `right` one way and `left` the other.
  template <int kReach = 1>
  static HWY_INLINE V scan_lanes(V right, V left, V from_left, V from_right) {
    if constexpr (kReach < static_cast<int>(L::kCount)) {
      return scan_lanes<2 * kReach>(
          sum(right, L::template rotated<-kReach>(right)),
          sum(left, L::template rotated<-kReach>(left)),
          L::min(from_left, L::template rotated<kReach>(L::add(from_left, right))),
          L::min(from_right, L::add(L::template rotated<-kReach>(from_right), left)));
    } else {
      return L::min(from_left, from_right);
    }
  }

  /// Whether a step along the row would lower any of its cells.
  static HWY_INLINE bool can_slide(const Weights& forth, const Weights& back, int y,
                                   const Row& row) {
    V lowered = L::all(0);
    for (size_t part = 0; part <= kLast; ++part) {
      const V least = L::min(from_left(row, forth.across[y], part),
                             L::add(next(row, part), back.across[y][part]));
      lowered = L::either(lowered, L::differ(L::min(least, row[part]), row[part]));
    }
    return L::any(lowered);
  }

  /// Takes every run of steps along a row.
  static HWY_INLINE void scan(const Weights& forth, const Weights& back, int y, Row& row) {
    const Row& right = forth.across[y];
    const Row& left = back.across[y];
    // First within each lane, then between the lanes' last cells, then back into each lane.
    V from_right = row[kLast];
    if constexpr (kLast > 0) {
      for (size_t part = 1; part <= kLast; ++part)
        row[part] = L::min(row[part], L::add(row[part - 1], right[part - 1]));
      for (size_t part = kLast - 1; part-- > 0;)
        row[part] = L::min(row[part], L::add(row[part + 1], left[part]));
      from_right = L::min(from_right, L::add(L::template rotated<-1>(row[0]), left[kLast]));
    }
    row[kLast] = scan_lanes(lane_span(right), lane_span(left), row[kLast], from_right);
    if constexpr (kLast > 0) {
      V carried = L::template rotated<1>(L::add(row[kLast], right[kLast]));
      for (size_t part = 0; part < kLast && L::kCount > 1; ++part) {
        row[part] = L::min(row[part], carried);
        carried = L::add(row[part], right[part]);
      }
      for (size_t part = kLast; part-- > 0;)
        row[part] = L::min(row[part], L::add(row[part + 1], left[part]));
    }
  }

  /// Lowers `row` by the steps from the row beside it. The result has bits where it changed.
  static HWY_INLINE V step_from(const Row& from, const Row& straight, const Row& rightwards,
                                const Row& leftwards, Row& row) {
    V lowered = L::all(0);
    for (size_t part = 0; part <= kLast; ++part) {
      const V least = L::min(L::min(L::min(row[part], L::add(from[part], straight[part])),
                                    from_left(from, rightwards, part)),
                             L::add(next(from, part), leftwards[part]));
      lowered = L::either(lowered, L::differ(least, row[part]));
      row[part] = least;
    }
    return lowered;
  }
};

}  // namespace pf::rt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
