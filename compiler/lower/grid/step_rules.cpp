#include "compiler/lower/grid/step_rules.hpp"

#include <fmt/format.h>

#include "pf/compiler/error.hpp"
#include "runtime/grid/step_rule.hpp"

namespace pf::compiler {
namespace {

// Which of left, right, top and bottom name the side of a cell that faces `way`. A slanted side of
// a hexagon goes with the nearer point, and that of a diamond has two names.
rt::DirectionSet names_of_side(rt::Moves moves, rt::Cell cell, rt::Direction way) {
  const rt::Cell from = to_plane(moves, cell);
  const rt::Cell to = to_plane(moves, moved(cell, way));
  rt::Cell step{std::clamp(to.x - from.x, -1, 1), to.y - from.y};
  if (is_hex(moves) && step.y != 0) step.x = 0;
  if (is_staggered(moves) && staggers_columns(moves)) step = rt::transposed(step);
  return (step.x != 0 ? bit_of(rt::direction_of({step.x, 0})) : 0) |
         (step.y != 0 ? bit_of(rt::direction_of({0, step.y})) : 0);
}

class BarrierMaker {
 public:
  BarrierMaker(const GridMap& map, rt::Moves moves)
      : map_(map), moves_(moves), cells_(rt::Rectangle::of_size(map.width, map.height)) {}

  uint8_t barriers_at(rt::Cell cell) const {
    rt::DirectionSet barriers = 0;
    rt::for_each_direction(open_ground_steps(moves_, cell), [&](rt::Direction way) {
      if (is_walled(cell, way) || touches_square_wall(cell, way) ||
          (byte_at(map_.no_entry, cell) & names_of_side(moves_, cell, way)) != 0)
        barriers |= bit_of(way);
    });
    return static_cast<uint8_t>(barriers);
  }

 private:
  uint8_t byte_at(const std::vector<uint8_t>& bytes, rt::Cell cell) const {
    if (bytes.empty() || !cells_.contains(cell)) return 0;
    return bytes[static_cast<size_t>(cell.y) * map_.width + cell.x];
  }
  bool is_walled(rt::Cell cell, rt::Direction way) const {
    return (byte_at(map_.walls, cell) & bit_of(way)) != 0 ||
           (byte_at(map_.walls, moved(cell, way)) & bit_of(reversed(way))) != 0;
  }
  // A source of squares may be walked as hexagons, and its walls must then stop their diagonals.
  bool touches_square_wall(rt::Cell cell, rt::Direction way) const {
    if (map_.layout || !is_staggered(moves_) || !is_diagonal(way)) return false;
    const rt::Direction across = rt::direction_of({step_of(way).x, 0});
    const rt::Direction down = rt::direction_of({0, step_of(way).y});
    return is_walled(cell, across) || is_walled(moved(cell, across), down) ||
           is_walled(cell, down) || is_walled(moved(cell, down), across);
  }

  const GridMap& map_;
  rt::Moves moves_;
  rt::Rectangle cells_;
};

}  // namespace

rt::Moves moves_for(const GridMap& map, const BuildOptions& options) {
  const auto asked = static_cast<rt::Moves>(options.moves);
  if (!map.layout) return moves_from(map.origin, asked);
  const auto own = static_cast<rt::Moves>(*map.layout);
  if (!is_staggered(own) || own > rt::Moves::kLast)
    throw Error("a grid's layout must be one of hexagons or of diamonds");
  if ((asked == rt::Moves::kEight && !options.exact_moves) ||
      (asked == rt::Moves::kFour && is_diamonds(own))) {
    return moves_from(map.origin, own);
  }
  if (is_staggered(asked) && (!options.exact_moves || stagger_of(asked) == stagger_of(own)))
    return moves_from(map.origin, with_stagger(asked, stagger_of(own)));
  const MovesWords words = moves_words(*map.layout);
  throw Error(
      fmt::format("the map's cells are {}, which take --moves {} --stagger {}; leave out --moves, "
                  "--stagger and "
                  "--cut-corners",
                  is_hex(own) ? "hexagons" : "staggered diamonds", words.moves, words.stagger));
}

std::vector<uint8_t> barriers_for(const GridMap& map, rt::Moves moves) {
  std::vector<uint8_t> barriers;
  if (map.walls.empty() && map.no_entry.empty()) return barriers;
  for (const std::vector<uint8_t>* bytes : {&map.walls, &map.no_entry}) {
    if (!bytes->empty() && bytes->size() != map.terrain.size())
      throw Error("a grid's walls and no_entry must each be empty, or have a byte for each cell");
  }
  const BarrierMaker maker(map, moves);
  rt::Rectangle::of_size(map.width, map.height).for_each([&](rt::Cell cell) {
    barriers.push_back(maker.barriers_at(cell));
  });
  return barriers;
}

}  // namespace pf::compiler
