#include "runtime/grid/steps.hpp"

#include <array>
#include <cstring>

#include "runtime/base/vectors.hpp"

namespace pf::rt {
namespace {

size_t write_plain(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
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

#ifdef PF_VECTORS
// Writes four vectors at a time and lets the next segment overwrite the excess, so that most
// segments take one turn of the loop and its branch is predicted.
template <size_t kLanes>
PF_INLINE size_t write_wide(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  constexpr size_t kBurst = 4 * kLanes;
  using Lanes = typename VectorOf<uint64_t, kLanes>::Type;
  Lanes ramp{};
  for (size_t lane = 0; lane < kLanes; ++lane) ramp[lane] = lane;

  size_t count = 0;
  for (size_t next = 1; next < waypoints.size(); ++next) {
    const StepLine line(moves, waypoints[next - 1], waypoints[next]);
    if (count + line.count + kBurst > out.size()) return write_plain(moves, waypoints, out);
    Lanes x = line.x + ramp * line.step_x;
    Lanes y = line.y + ramp * line.step_y;
    Cell* cells = out.data() + count;
    count += line.count;
    do {
      for (size_t part = 0; part < kBurst / kLanes; ++part, cells += kLanes) {
        const Lanes packed = (x >> 32) | (y & 0xFFFFFFFF00000000);
        std::memcpy(cells, &packed, sizeof packed);
        x += line.step_x * kLanes;
        y += line.step_y * kLanes;
      }
    } while (cells < out.data() + count);
  }
  if (count < out.size()) out[count] = waypoints.back();
  return count + 1;
}

size_t write_128(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  return write_wide<2>(moves, waypoints, out);
}
#endif

#ifdef PF_X86_VECTORS
PF_AVX2 size_t write_256(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  return write_wide<4>(moves, waypoints, out);
}
PF_AVX512 size_t write_512(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out) {
  return write_wide<8>(moves, waypoints, out);
}
#endif

}  // namespace

std::span<const StepWriter> step_writers() {
#if defined(PF_X86_VECTORS)
  static constexpr std::array kWriters{write_512, write_256, write_128, write_plain};
  return std::span(kWriters).subspan(has_avx512() ? 0 : has_avx2() ? 1 : 2);
#elif defined(PF_VECTORS)
  static constexpr std::array kWriters{write_128, write_plain};
  return kWriters;
#else
  static constexpr std::array kWriters{write_plain};
  return kWriters;
#endif
}

}  // namespace pf::rt
