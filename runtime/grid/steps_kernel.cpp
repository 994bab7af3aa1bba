#include <array>
#include <bit>

#include "runtime/base/column.hpp"
#include "runtime/base/kernels.hpp"
#include "runtime/grid/steps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/grid/steps_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pf::rt::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR
constexpr StepWriter kStepWriter = write_every_step;
#else
namespace hn = hwy::HWY_NAMESPACE;

// A cell's x and y lie in neighbouring lanes, as offsets from the segment's start with this many
// bits of fraction. A slope errs by at most 5/8 of the last bit, so over the longest segment the
// error stays below the nudge that settles ties. Both together stay below the 2^20 / length by
// which a position that is not a tie misses one. So the cells are exactly those of StepLine.
constexpr int kFractionBits = 21;
constexpr size_t kLongestSegment = 896;
constexpr int32_t kNudge = 576;

using Ints = hn::CappedTag<int32_t, 2 * kWaypointPadding>;
using Pairs = hn::Repartition<uint64_t, Ints>;
constexpr size_t kCells = hn::MaxLanes(Pairs());

// A vector's worth of segments. Each field has a lane for x and one for y.
struct Segments {
  std::array<Cell, kCells> steps;  // The same in both lanes.
  std::array<Cell, kCells> slopes;
  std::array<Cell, kCells> roundings;
};

// `step_count`, the slope and `y_yields` for the segments from each of these waypoints to the next.
HWY_INLINE void measure(Moves moves, const Cell* waypoints, Segments& segments) {
  const Ints d;
  const hn::RebindToFloat<Ints> reals;
  const auto span = hn::Sub(hn::LoadU(d, &waypoints[1].x), hn::LoadU(d, &waypoints[0].x));
  const auto own = hn::Abs(span);
  const auto other = hn::Shuffle2301(own);
  auto steps = hn::Max(own, other);
  constexpr int32_t kHalf = 1 << (kFractionBits - 1);
  auto rounding = hn::Set(d, kHalf + kNudge);
  if (moves == Moves::kFour) {
    steps = hn::Add(own, other);
    const auto signs_differ = hn::Lt(hn::Xor(span, hn::Shuffle2301(span)), hn::Zero(d));
    rounding =
        hn::OddEven(hn::IfThenElse(signs_differ, rounding, hn::Set(d, kHalf - kNudge)), rounding);
  }
  const auto slope = hn::Div(hn::ConvertTo(reals, hn::ShiftLeft<kFractionBits>(span)),
                             hn::ConvertTo(reals, hn::Max(steps, hn::Set(d, 1))));
  hn::StoreU(steps, d, &segments.steps[0].x);
  hn::StoreU(hn::NearestInt(slope), d, &segments.slopes[0].x);
  hn::StoreU(rounding, d, &segments.roundings[0].x);
}

// Writes four vectors at a time and lets the next segment overwrite the excess, so that most
// segments take one turn of the loop and its branch is predicted.
size_t write_steps_wide(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  if (is_staggered(moves)) return write_every_step(moves, waypoints, out);
  const Ints d;
  constexpr size_t kBurst = 4 * kCells;
  const auto in_every_pair = [&](const Cell& cell) HWY_ATTR {
    return hn::BitCast(d, hn::Set(Pairs(), load_word(&cell)));
  };
  const auto first_steps = hn::ShiftRight<1>(hn::Iota(d, 0));

  std::array<Segments, 2> measured;
  measure(moves, waypoints.data(), measured[0]);
  size_t count = 0;
  const size_t last = waypoints.size() - 1;
  for (size_t first = 0; first < last; first += kCells) {
    // The next segments are measured early, since dividing takes long.
    const Segments& segments = measured[first / kCells % 2];
    measure(moves, &waypoints[std::min(first + kCells, last)], measured[1 - first / kCells % 2]);
    for (size_t lane = 0, lanes = std::min(kCells, last - first); lane < lanes; ++lane) {
      const size_t steps = static_cast<uint32_t>(segments.steps[lane].x);
      if (count + steps + kBurst > out.size()) return write_every_step(moves, waypoints, out);
      Cell* cells = out.data() + count;
      count += steps;
      const Cell& from = waypoints[first + lane];
      if (steps > kLongestSegment) [[unlikely]] {
        *cells = from;
        write_steps(moves, from, waypoints[first + lane + 1], cells + 1);
        continue;
      }
      const auto origin = in_every_pair(from);
      const auto slope = in_every_pair(segments.slopes[lane]);
      auto offset = hn::Add(hn::Mul(first_steps, slope), in_every_pair(segments.roundings[lane]));
      const auto stride = hn::ShiftLeft<std::countr_zero(kCells)>(slope);
      do {
        for (size_t part = 0; part < kBurst / kCells; ++part, cells += kCells) {
          hn::StoreU(hn::Add(origin, hn::ShiftRight<kFractionBits>(offset)), d, &cells->x);
          offset = hn::Add(offset, stride);
        }
      } while (cells < out.data() + count);
    }
  }
  if (count < out.size()) out[count] = waypoints.back();
  return count + 1;
}
constexpr StepWriter kStepWriter = write_steps_wide;
#endif

}  // namespace
}  // namespace pf::rt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pf::rt {

size_t write_every_step(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  if (!out.empty()) out[0] = waypoints[0];
  size_t count = 1;
  for (size_t next = 1; next < waypoints.size(); ++next) {
    const size_t end = count + step_count(moves, waypoints[next - 1], waypoints[next]);
    if (end <= out.size())
      write_steps(moves, waypoints[next - 1], waypoints[next], &out[count - 1] + 1);
    count = end;
  }
  return count;
}

StepWriter step_writer(InstructionSet limit) {
  return *pick_form(PF_KERNEL_FORMS(kStepWriter), limit);
}

}  // namespace pf::rt
#endif
