#include "runtime/grid/search/ordering.hpp"

namespace pf::rt {
namespace {

constexpr uint32_t bit_at(int32_t x, int32_t y) { return 1U << ((y + 1) * 3 + x + 1); }

// A step is allowed if all of `open` is open and all of `blocked` is blocked.
struct Rule {
  uint32_t open;
  uint32_t blocked;
};
constexpr Rule kNever = {1, 1};

constexpr Rule rule_for(Moves moves, Direction arrival, Direction next) {
  if (moves == Moves::kFour && is_diagonal(next)) return kNever;
  const Cell out = step_of(next);
  const uint32_t legal = bit_at(out.x, out.y) | bit_at(out.x, 0) | bit_at(0, out.y);
  if (!is_step(arrival) || arrival == next) return {legal, 0};

  const Cell in = step_of(arrival);
  const int32_t onward = in.x * out.x + in.y * out.y;
  if (is_diagonal(arrival)) return onward > 0 ? Rule{legal, 0} : kNever;
  if (onward < 0) return kNever;
  if (moves == Moves::kFour && in.x == 0) return {legal, 0};
  // A turn is forced when a wall kept the path from turning one step earlier.
  return {legal, in.x == 0 ? bit_at(out.x, -in.y) : bit_at(-in.x, out.y)};
}

constexpr Ordering::Table make_table(Moves moves) {
  Ordering::Table table{};
  for (size_t arrival = 0; arrival < table.size(); ++arrival) {
    uint8_t* steps = table[arrival].data();
    for (uint8_t next = 0; next < 8; ++next) {
      const Rule rule = rule_for(moves, static_cast<Direction>(arrival), Direction{next});
      // Counts through the supersets of `rule.open`.
      for (uint32_t around = rule.open; around < 512; around = (around + 1) | rule.open) {
        if ((around & rule.blocked) == 0) steps[around] |= static_cast<uint8_t>(1U << next);
      }
    }
  }
  return table;
}

constexpr Ordering::Table kEightMoves = make_table(Moves::kEight);
constexpr Ordering::Table kFourMoves = make_table(Moves::kFour);

}  // namespace

Ordering::Ordering(Moves moves) : table_(moves == Moves::kFour ? &kFourMoves : &kEightMoves) {}

}  // namespace pf::rt
