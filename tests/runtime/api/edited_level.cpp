#include "tests/runtime/api/edited_level.hpp"

#include <algorithm>

namespace pf::test {
namespace {

enum Kind : uint8_t { kClose, kMakeDear, kRestore, kSwitchLink, kOpen, kStamp, kKindCount };

void switch_link(EditedLevel& level, Random& random) {
  if (level.now.options.links.empty()) return;
  const uint32_t link = random.below(level.now.options.links.size());
  const bool on = level.now.links_off.erase(link) > 0;
  if (!on) level.now.links_off.insert(link);
  REQUIRE(level.world.set_link(link, on) == PF_OK);
}

void edit_cells(EditedLevel& level, Random& random, Kind kind) {
  const GridMap& shape = level.base.grounds[0];
  const Cell corner = random_cell(shape, random);
  const int32_t longest = kind == kRestore ? 20 : 4;
  const pf_rectangle cells{{corner.x + shape.origin.x, corner.y + shape.origin.y},
                           std::min(random.between(1, longest), shape.width - corner.x),
                           std::min(random.between(1, longest), shape.height - corner.y)};
  std::vector<uint16_t> terrain(static_cast<size_t>(cells.width) * cells.height, kind == kClose ? 0
                                                                                 : kind == kOpen
                                                                                     ? 100
                                                                                     : 400);
  if (kind == kStamp)
    std::ranges::generate(terrain, [&] { return static_cast<uint16_t>(50 * random.below(4)); });
  const uint32_t agent = kind != kRestore && random.below(3) == 0
                             ? random.below(level.now.grounds.size())
                             : PF_EVERY_AGENT;
  REQUIRE((kind == kRestore ? level.world.restore_cells(cells)
           : kind == kStamp ? level.world.stamp_cells(cells, terrain.data(), agent)
                            : level.world.set_cells(cells, terrain[0], agent)) == PF_OK);
  for (uint32_t index = 0; index < level.now.grounds.size(); ++index) {
    if (agent != PF_EVERY_AGENT && agent != index) continue;
    for (int32_t at = 0; at < cells.width * cells.height; ++at) {
      const auto [x, y] = Cell{corner.x + at % cells.width, corner.y + at / cells.width};
      level.now.grounds[index].at(x, y) =
          kind == kRestore ? level.base.grounds[index].at(x, y) : terrain[at];
    }
  }
}

}  // namespace

EditedLevel::EditedLevel(const Level& level) : base(level), now(level), map(level.build()) {
  for (uint32_t agent = 0; agent < level.grounds.size(); ++agent) {
    if (GridTruth(level, agent).has_terrain()) now.costed_agents.insert(agent);
  }
}

void EditedLevel::edit(Random& random, bool only_dearer) {
  if (!world) world = world_for(map);
  // Making cells dear opens any walls among them, so it is mostly, not always, only dearer.
  auto kind = static_cast<Kind>(random.below(only_dearer ? kOpen : kKindCount));
  if (kind == kMakeDear && random.below(2) == 0) kind = kClose;
  if (kind == kSwitchLink) {
    switch_link(*this, random);
  } else {
    edit_cells(*this, random, kind);
  }
  REQUIRE(world.commit() == PF_OK);
}

}  // namespace pf::test
