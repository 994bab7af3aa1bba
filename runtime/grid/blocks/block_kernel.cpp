#include "runtime/grid/blocks/block_kernel.hpp"

#include <functional>

#include "runtime/base/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/grid/blocks/block_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After Highway, which compiles this file again for each instruction set.
#include "runtime/grid/blocks/row_sweeps.hpp"

namespace pf::rt {

/// The form for costs that do not fit 32 bits, which all instruction sets share.
void settle_wide(const BlockKernel::State& state, const BlockKernel::Inputs& inputs,
                 BlockField& field, BlockKernel::Outputs* outputs);

}  // namespace pf::rt

HWY_BEFORE_NAMESPACE();
namespace pf::rt::HWY_NAMESPACE {
namespace {

using State = BlockKernel::State;
using Inputs = BlockKernel::Inputs;

constexpr size_t kEast = 0, kSouth = 1, kWest = 2, kNorth = 3;

// Where the least input lies. Sweeping away from it first settles most of the block in one pass.
struct Origin {
  Cost least;
  bool is_low;
};

HWY_INLINE Origin find_origin(const Inputs& inputs) {
  constexpr size_t kHalf = kBlockSide / 2;
  const auto least_of = [&](size_t border, size_t half) HWY_ATTR {
    const Cost* along = inputs.borders[border]->data();
    const Cost* east = inputs.borders[kEast]->data() + half;
    const Cost* west = inputs.borders[kWest]->data() + half;
    auto least = static_cast<int64_t>(kNoCost);
    for (size_t at = 0; at < kHalf; ++at) {
      least =
          std::min({least, static_cast<int64_t>(along[at]), static_cast<int64_t>(along[at + kHalf]),
                    static_cast<int64_t>(east[at]), static_cast<int64_t>(west[at])});
    }
    return static_cast<Cost>(least);
  };
  std::array least{least_of(kNorth, 0), least_of(kSouth, kHalf)};
  for (const BlockSeed& seed : inputs.seeds) {
    Cost& half = least[seed.index / (kBlockCells / 2)];
    half = std::min(half, seed.cost);
  }
  return {std::min(least[0], least[1]), least[1] < least[0]};
}

// Puts the seeds among the cells, which it first makes infinite unless the start has them.
template <class Start, class T, class Convert>
HWY_INLINE void place_seeds(const Inputs& inputs, T infinity, Convert convert, Start& start,
                            T* cells) {
  start.seeded_rows = 0;
  for (const BlockSeed& seed : inputs.seeds) {
    if (!std::exchange(start.has_cells, true)) std::fill_n(cells, kBlockCells, infinity);
    if (convert(seed.cost) >= cells[seed.index]) continue;
    cells[seed.index] = convert(seed.cost);
    start.seeded_rows |= 1U << (seed.index / kBlockSide);
  }
}

// Where a border's cells lie in a field.
struct BorderPlace {
  BorderPlace(const Rectangle& cells, size_t border)
      : is_row(border == kSouth || border == kNorth),
        first{border == kEast ? cells.right : cells.left,
              border == kSouth ? cells.bottom : cells.top},
        index(BlockField::index(cells, first)),
        pitch(is_row ? 1 : kBlockSide) {}

  bool is_row;
  Cell first;
  size_t index;
  size_t pitch;
};

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
void load(State& /*state*/) {}
constexpr BlockKernel::Functions kFunctions{load, settle_wide, nullptr};
#else
using Narrow = RowSweeps<VectorLanes>;
using Lanes = VectorLanes::D;
using WideLanes = hn::CappedTag<int64_t, kBlockSide>;
using HalfLanes = hn::Rebind<uint32_t, WideLanes>;
constexpr uint32_t kNarrowInfinity = BlockField::kNarrowInfinity;
// A cost that overflowed would follow one above this.
constexpr uint32_t kSafe = kNarrowInfinity - kDiagonal * 2 * UINT16_MAX - 1;

Narrow::Weights* weights_of(const State& state) {
  static_assert(sizeof state.weights >= 2 * sizeof(Narrow::Weights) + 64);
  const auto address = reinterpret_cast<uintptr_t>(state.weights.data());
  return reinterpret_cast<Narrow::Weights*>((address + 63) & ~uintptr_t{63});
}

void load(State& state) { Narrow::load(state, weights_of(state)); }

HWY_INLINE void narrow_border(const BorderCosts& costs, Cost base, uint32_t* narrow) {
  const WideLanes d;
  const auto all = [&](Cost value) HWY_ATTR { return hn::Set(d, static_cast<int64_t>(value)); };
  for (size_t at = 0; at < kBlockSide; at += hn::Lanes(d)) {
    const auto cost = hn::LoadU(d, reinterpret_cast<const int64_t*>(&costs[at]));
    const auto above = hn::IfThenElse(hn::Eq(cost, all(kNoCost)), all(kNarrowInfinity),
                                      hn::Min(hn::Sub(cost, all(base)), all(kSafe + 1)));
    hn::StoreU(hn::TruncateTo(HalfLanes(), hn::BitCast(hn::RebindToUnsigned<WideLanes>(), above)),
               HalfLanes(), narrow + at);
  }
}

HWY_INLINE void widen_border(const uint32_t* narrow, Cost base, BorderCosts& costs) {
  const hn::RebindToUnsigned<WideLanes> d;
  for (size_t at = 0; at < kBlockSide; at += hn::Lanes(d)) {
    const auto above = hn::PromoteTo(d, hn::LoadU(HalfLanes(), narrow + at));
    hn::StoreU(hn::IfThenElse(hn::Eq(above, hn::Set(d, kNarrowInfinity)), hn::Set(d, kNoCost),
                              hn::Add(above, hn::Set(d, base))),
               d, &costs[at]);
  }
}

// The block's bound is added in 32 bits, as its excess over that of the cell nearest the target.
HWY_INLINE void read_narrow_borders(const Rectangle& cells, const Narrow::Start& start,
                                    const BlockField& field, BlockKernel::Outputs& outputs) {
  const Lanes d;
  const hn::RebindToSigned<Lanes> coordinates;
  const OpenGroundBound bound = outputs.bound;
  const Cost nearest = bound.from(cells.nearest_to(bound.target));
  const auto straight = static_cast<uint32_t>(kStraight) * bound.factor;
  const uint32_t saving = 2 * straight - bound.diagonal * bound.factor;
  const auto distances = [&](int32_t first, size_t at, bool varies) HWY_ATTR {
    const auto offsets = varies ? hn::Add(hn::Iota(coordinates, 0),
                                          hn::Set(coordinates, first + static_cast<int32_t>(at)))
                                : hn::Set(coordinates, first);
    return hn::BitCast(d, hn::Abs(offsets));
  };

  for (size_t border = 0; border < start.borders.size(); ++border) {
    const BorderPlace place(cells, border);
    std::array<uint32_t, kBlockSide> column;
    const uint32_t* line = &field.narrow[place.index];
    if (!place.is_row) {
      for (size_t at = 0; at < kBlockSide; ++at) column[at] = line[at * kBlockSide];
      line = column.data();
    }
    auto least = hn::Set(d, UINT32_MAX);
    uint32_t unchanged = 0;
    for (size_t at = 0; at < kBlockSide; at += hn::Lanes(d)) {
      auto dx = distances(place.first.x - bound.target.x, at, place.is_row);
      auto dy = distances(place.first.y - bound.target.y, at, !place.is_row);
      auto diagonals = hn::Min(dx, dy);
      if (is_staggered(bound.stagger)) {
        const auto one = hn::Set(d, 1);
        const auto along = staggers_columns(bound.stagger) ? dy : dx;
        dy = staggers_columns(bound.stagger) ? dx : dy;
        dx = is_hex(bound.stagger) ? along : hn::Sub(hn::Add(along, along), hn::Min(along, one));
        diagonals = hn::Min(dx, is_hex(bound.stagger) ? hn::ShiftRight<1>(hn::Add(dy, one)) : dy);
      }
      const auto excess = hn::Sub(hn::Mul(hn::Add(dx, dy), hn::Set(d, straight)),
                                  hn::Add(hn::Mul(diagonals, hn::Set(d, saving)),
                                          hn::Set(d, static_cast<uint32_t>(nearest))));
      const auto now = hn::LoadU(d, line + at);
      const auto same = hn::Eq(now, hn::LoadU(d, &start.borders[border][at]));
      least = hn::Min(least, hn::Or(hn::Add(now, excess), hn::VecFromMask(d, same)));
      std::array<uint8_t, 8> bits{};
      hn::StoreMaskBits(d, same, bits.data());
      unchanged |= (bits[0] | uint32_t{bits[1]} << 8) << at;
    }
    outputs.lowered[border] = ~unchanged & 0xFFFF;
    const uint32_t key = hn::GetLane(hn::MinOfLanes(d, least));
    outputs.keys[border] = key == UINT32_MAX ? kNoCost : field.base + nearest + key;
    widen_border(line, field.base, outputs.borders[border]);
  }
}

void settle(const State& state, const Inputs& inputs, BlockField& field,
            BlockKernel::Outputs* outputs) {
  const Origin origin = find_origin(inputs);
  Narrow::Start start;
  start.upward = origin.is_low;
  start.has_cells = inputs.resumes && !field.is_wide && origin.least >= field.base;
  if (!start.has_cells) field.base = origin.least;
  field.is_wide = false;
  for (size_t border = 0; border < start.borders.size(); ++border)
    narrow_border(*inputs.borders[border], field.base, start.borders[border].data());
  const auto narrowed = [&](Cost cost) {
    return static_cast<uint32_t>(std::min<Cost>(cost - field.base, kSafe + 1));
  };
  place_seeds(inputs, kNarrowInfinity, narrowed, start, field.narrow.data());
  if (Narrow::settle(state, weights_of(state), start, field.narrow.data()) > kSafe)
    return settle_wide(state, inputs, field, outputs);
  if (outputs != nullptr) read_narrow_borders(state.ground.cells, start, field, *outputs);
}

void find_steps(const State& state, const BlockField& field, uint32_t* ways) {
  Narrow::find_steps(state, weights_of(state), field.narrow.data(), ways);
}

constexpr BlockKernel::Functions kFunctions{load, settle, find_steps};
#endif

#if HWY_TARGET == HWY_STATIC_TARGET
void settle_by_scalars(const State& state, const Inputs& inputs, BlockField& field,
                       BlockKernel::Outputs* outputs) {
  using Wide = RowSweeps<ScalarLanes>;
  std::array<Wide::Weights, 2> weights;
  Wide::load(state, weights.data());
  const Origin origin = find_origin(inputs);
  Wide::Start start{.has_cells = false, .upward = origin.is_low};
  for (size_t border = 0; border < start.borders.size(); ++border)
    start.borders[border] = *inputs.borders[border];
  field.base = origin.least;
  field.is_wide = true;
  place_seeds(inputs, kNoCost, std::identity(), start, field.wide.data());
  Wide::settle(state, weights.data(), start, field.wide.data());

  for (size_t border = 0; border < start.borders.size() && outputs != nullptr; ++border) {
    const BorderPlace place(state.ground.cells, border);
    Cost key = kNoCost;
    outputs->lowered[border] = 0;
    for (int32_t at = 0; at < kBlockSide; ++at) {
      const Cost now = outputs->borders[border][at] = field.wide[place.index + at * place.pitch];
      const Cell cell = moved(place.first, place.is_row ? Direction::kEast : Direction::kSouth, at);
      if (now == start.borders[border][at]) continue;
      key = std::min(key, now + outputs->bound.from(cell));
      outputs->lowered[border] |= 1U << at;
    }
    outputs->keys[border] = key;
  }
}
#endif

}  // namespace
}  // namespace pf::rt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pf::rt {

void settle_wide(const BlockKernel::State& state, const BlockKernel::Inputs& inputs,
                 BlockField& field, BlockKernel::Outputs* outputs) {
  HWY_STATIC_DISPATCH(settle_by_scalars)(state, inputs, field, outputs);
}

BlockKernel::BlockKernel(InstructionSet limit)
    : functions_(pick_form(PF_KERNEL_FORMS(kFunctions), limit)) {}

}  // namespace pf::rt
#endif
