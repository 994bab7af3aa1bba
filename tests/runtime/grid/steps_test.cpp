#include "runtime/grid/steps.hpp"

#include <doctest/doctest.h>

#include "tests/support/grid_oracle.hpp"

namespace pf::test {
namespace {

// Whether `at` is a cell nearest to the point `step` of `count` along the way between the ends.
bool is_nearest(int64_t from, int64_t to, int64_t at, int64_t step, int64_t count) {
  return 2 * std::abs((at - from) * count - (to - from) * step) <= count;
}

bool follows_segment(rt::Moves moves, std::span<const pf_cell> cells) {
  const auto count = static_cast<int64_t>(cells.size() - 1);
  for (int64_t step = 1; step <= count; ++step) {
    if (rt::step_count(moves, cells[step - 1], cells[step]) != 1 ||
        !is_nearest(cells.front().x, cells.back().x, cells[step].x, step, count) ||
        !is_nearest(cells.front().y, cells.back().y, cells[step].y, step, count)) {
      return false;
    }
  }
  return true;
}

}  // namespace

TEST_CASE("every step writer gives the cells nearest each segment, up to the longest side") {
  for (uint32_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const rt::Moves moves = seed % 2 == 0 ? rt::Moves::kEight : rt::Moves::kFour;
    // The vector writers keep fewer bits, and leave segments of about 900 steps to the plain one.
    const int32_t last =
        std::array{rt::kMaxGridSide - 1, random.between(1, 40), random.between(400, 950)}[seed % 3];
    std::vector<pf_cell> waypoints(1 + random.below(seed % 3 == 0 ? 5 : 20));
    for (pf_cell& point : waypoints) point = {random.between(0, last), random.between(0, last)};
    if (seed % 4 < 2) waypoints.insert(waypoints.end(), {{0, last}, {last, 1}});

    const rt::StepWriter plain = rt::write_every_step;
    std::vector<pf_cell> expected(plain(moves, waypoints, {}));
    plain(moves, waypoints, expected);
    for (size_t next = 1, first = 0; next < waypoints.size(); ++next) {
      const size_t count = rt::step_count(moves, waypoints[next - 1], waypoints[next]);
      REQUIRE(rt::same_cell(expected[first + count], waypoints[next]));
      REQUIRE(follows_segment(moves, std::span(expected).subspan(first, count + 1)));
      first += count;
    }
    std::vector<pf_cell> padded = waypoints;
    padded.resize(padded.size() + rt::kWaypointPadding, {INT32_MIN, INT32_MAX});
    for (int set = rt::widest_instruction_set(); set < rt::kInstructionSetCount; ++set) {
      const rt::StepWriter write = rt::step_writer(static_cast<rt::InstructionSet>(set));
      std::vector<pf_cell> cells(expected.size() + random.below(40) + 1, {-1, -1});
      REQUIRE(write(moves, std::span(padded).first(waypoints.size()),
                    std::span(cells).first(cells.size() - 1)) == expected.size());
      CHECK(std::equal(expected.begin(), expected.end(), cells.begin(), rt::same_cell));
      CHECK(cells.back().x == -1);
    }
  }
}

}  // namespace pf::test
