#include "runtime/grid/blocks/block_heuristic.hpp"

namespace pf::rt {

BlockHeuristic::BlockHeuristic(const GridView& grid, Side side, Cell seed, Cell target, Cost scale) {
  // Links are judged against the looser bound that ignores the stagger.
  const Moves stagger = grid.links.empty() ? grid.moves : Moves::kEight;
  const auto over = [&](Terrain terrain) {
    return OpenGroundBound{
        target, static_cast<uint32_t>(grid.corner_length()),
        static_cast<uint32_t>(std::min(grid.length_factor(terrain) * scale, OpenGroundBound::kMostFactor)),
        stagger};
  };
  ground_ = over(grid.least_terrain);
  const OpenGroundBound usual = over(grid.usual.terrain);
  if (usual.from(seed) > ground_.from(seed) + grid.usual.most_saved()) {
    ground_ = usual;
    saving_ = grid.usual.most_saved();
  }
  if (!grid.links.empty()) links_ = GridHeuristic(grid, side, target, ground_.factor);
}

Cost BlockHeuristic::key_by_links(const Rectangle& cells, Direction border,
                                  const BorderCosts& before, const BorderCosts& now) const {
  Cost least = kNoCost;
  for (size_t at = 0; at < now.size(); ++at)
    least = std::min(least, now[at] < before[at] ? now[at] : kNoCost);
  return least + links_.by_links(border_of(cells, border));
}

}  // namespace pf::rt
