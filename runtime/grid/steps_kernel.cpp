#include "runtime/base/kernels.hpp"
#include "runtime/grid/steps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/grid/steps_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pf::rt::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::ScalableTag<uint64_t>;

// Lane i is `first + i * step`.
hn::Vec<Words> ramp(uint64_t first, [[maybe_unused]] uint64_t step) {
  const Words d;
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(d, first);
#else
  // Only AVX-512 multiplies 64-bit lanes, so the two halves of the step are multiplied apart.
  const hn::Repartition<uint32_t, Words> halves;
  const auto lane = hn::BitCast(halves, hn::Iota(d, 0));
  const auto steps = hn::Set(d, step);
  const auto low = hn::MulEven(lane, hn::BitCast(halves, steps));
  const auto high = hn::MulEven(lane, hn::BitCast(halves, hn::ShiftRight<32>(steps)));
  return hn::Add(hn::Add(hn::Set(d, first), low), hn::ShiftLeft<32>(high));
#endif
}

// Writes four vectors at a time and lets the next segment overwrite the excess, so that most
// segments take one turn of the loop and its branch is predicted.
size_t write_steps_wide(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  const Words d;
  constexpr size_t kLanes = hn::MaxLanes(d);
  constexpr size_t kBurst = 4 * kLanes;
  const auto high_half = hn::Set(d, 0xFFFFFFFF00000000);
  size_t count = 0;
  for (size_t next = 1; next < waypoints.size(); ++next) {
    const StepLine line(moves, waypoints[next - 1], waypoints[next]);
    if (count + line.count + kBurst > out.size()) return write_every_step(moves, waypoints, out);
    auto x = ramp(line.x, line.step_x);
    auto y = ramp(line.y, line.step_y);
    Cell* cells = out.data() + count;
    count += line.count;
    do {
      for (size_t part = 0; part < kBurst / kLanes; ++part, cells += kLanes) {
        const auto packed = hn::OrAnd(hn::ShiftRight<32>(x), y, high_half);
        hn::StoreU(packed, d, reinterpret_cast<uint64_t*>(cells));
        x = hn::Add(x, hn::Set(d, line.step_x * kLanes));
        y = hn::Add(y, hn::Set(d, line.step_y * kLanes));
      }
    } while (cells < out.data() + count);
  }
  if (count < out.size()) out[count] = waypoints.back();
  return count + 1;
}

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
  return pick_form(PF_KERNEL_FORMS(write_steps_wide), limit);
}

}  // namespace pf::rt
#endif
