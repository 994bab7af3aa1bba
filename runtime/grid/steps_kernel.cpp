#include <bit>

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

// Writes four vectors at a time and lets the next segment overwrite the excess, so that most
// segments take one turn of the loop and its branch is predicted.
size_t write_steps_wide(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  if (is_staggered(moves)) return write_every_step(moves, waypoints, out);
  const hn::ScalableTag<int32_t> d;
  const hn::RebindToFloat<decltype(d)> reals;
  const hn::Repartition<uint64_t, decltype(d)> pairs;
  constexpr size_t kCells = hn::MaxLanes(pairs);
  constexpr size_t kBurst = 4 * kCells;
  constexpr int32_t kHalf = 1 << (kFractionBits - 1);
  const auto in_every_pair = [&](Cell cell) HWY_ATTR {
    return hn::BitCast(d, hn::Set(pairs, std::bit_cast<uint64_t>(cell)));
  };
  const auto first_steps = hn::ShiftRight<1>(hn::Iota(d, 0));

  size_t count = 0;
  for (size_t next = 1; next < waypoints.size(); ++next) {
    const Cell from = waypoints[next - 1];
    const Cell to = waypoints[next];
    const size_t steps = step_count(moves, from, to);
    if (count + steps + kBurst > out.size()) return write_every_step(moves, waypoints, out);
    Cell* cells = out.data() + count;
    count += steps;
    if (steps - 1 >= kLongestSegment) [[unlikely]] {
      *cells = from;
      write_steps(moves, from, to, cells + 1);
      continue;
    }
    const auto origin = in_every_pair(from);
    const auto span = hn::ShiftLeft<kFractionBits>(hn::Sub(in_every_pair(to), origin));
    const auto slope =
        hn::NearestInt(hn::Div(hn::ConvertTo(reals, span),
                               hn::Set(reals, static_cast<float>(static_cast<int32_t>(steps)))));
    const Cell rounding{kHalf + kNudge,
                        y_yields(moves, from, to) ? kHalf - kNudge : kHalf + kNudge};
    auto offset = hn::Add(hn::Mul(first_steps, slope), in_every_pair(rounding));
    const auto stride = hn::ShiftLeft<std::countr_zero(kCells)>(slope);
    do {
      for (size_t part = 0; part < kBurst / kCells; ++part, cells += kCells) {
        hn::StoreU(hn::Add(origin, hn::ShiftRight<kFractionBits>(offset)), d, &cells->x);
        offset = hn::Add(offset, stride);
      }
    } while (cells < out.data() + count);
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
