#include "runtime/grid/blocks/block_heuristic.hpp"

namespace pf::rt {

BlockHeuristic::BlockHeuristic(const GridView& grid, Side side, Cell seed, Cell target,
                               Cost scale) {
  // Links are judged against the looser bound that ignores the stagger.
  const Moves stagger = grid.links.empty() ? grid.moves : Moves::kEight;
  const auto over = [&](Terrain terrain) {
    return OpenGroundBound{target, static_cast<uint32_t>(grid.corner_length()),
                           static_cast<uint32_t>(std::min(grid.length_factor(terrain) * scale,
                                                          OpenGroundBound::kMostFactor)),
                           stagger};
  };
  ground_ = over(grid.least_terrain);
  const OpenGroundBound usual = over(grid.usual.terrain);
  if (usual.from(seed) > ground_.from(seed) + grid.usual.most_saved()) {
    ground_ = usual;
    saving_ = grid.usual.most_saved();
  }
  if (!grid.links.empty()) links_ = GridHeuristic(grid, side, target, ground_.factor, scale);
}

Cost BlockHeuristic::key_by_links(Cost over_ground, const Rectangle& line,
                                  const BorderCosts& before, const BorderCosts& now) const {
  if (links_.is_plain_in(line)) return over_ground;
  BorderCosts lowered;
  for (size_t at = 0; at < now.size(); ++at) lowered[at] = now[at] < before[at] ? now[at] : kNoCost;
  if (!links_.on_goal_floor(line)) return links_.least_key(line, lowered);
  return std::min(over_ground, std::ranges::min(lowered) + links_.by_links(line));
}

}  // namespace pf::rt
