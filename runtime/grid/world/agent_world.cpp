#include "runtime/grid/world/agent_world.hpp"

#include "runtime/grid/footprint.hpp"

namespace pf::rt {

bool AgentWorld::create(const pf_allocator& allocator, const BaseAgent& base,
                        const WorldLinks& links) {
  size_ = base.size;
  if (!places_.create(allocator, base.view) ||
      !links_.create(allocator, places_.base(), places_.view(), links) ||
      !regions_.create(allocator, view()) || !linked_.create(allocator, view(), regions_)) {
    return false;
  }
  clusters_.allocator = allocator;
  clusters_.options = base.hpa;
  if (base.builds_hpa_now && clusters() == nullptr) return false;
  return size_ == 1 || (ground_.create(allocator, base.ground) &&
                        derived_row_.allocate(allocator, base.view.width()));
}

Reach AgentWorld::reachable(Cell from, Cell to) const {
  for (const Cell end : {from, to}) {
    if (!view().contains(end) || !view().open.test(end)) return Reach::kNo;
  }
  const Reach reach = linked_.between(regions_.island(from), regions_.island(to));
  return reach == Reach::kYes && view().has_one_way_steps ? Reach::kMaybe : reach;
}

bool AgentWorld::set_ground(Cell cell, Terrain terrain) {
  if (size_ == 1) return set_place(cell, terrain);
  return ground_.terrain_at(cell) == terrain || ground_.set(cell, terrain);
}

bool AgentWorld::set_place(Cell cell, Terrain terrain) {
  const Terrain before = places_.terrain_at(cell);
  if (before == terrain) return true;
  if (before == kBlocked || terrain == kBlocked) regions_.touch(cell);
  if (GridClusters* clusters = clusters_.if_built()) clusters->touch(cell);
  return places_.set(cell, terrain);
}

bool AgentWorld::set_ground_barriers(Cell cell, uint8_t barriers) {
  if (size_ == 1) return set_place_barriers(cell, barriers);
  return ground_.steps().barriers_at(cell) == barriers || ground_.set_barriers(cell, barriers);
}

bool AgentWorld::set_place_barriers(Cell cell, uint8_t barriers) {
  if (places_.steps().barriers_at(cell) == barriers) return true;
  regions_.touch(cell);
  if (GridClusters* clusters = clusters_.if_built()) clusters->touch(cell);
  return places_.set_barriers(cell, barriers);
}

bool AgentWorld::derive_places_over(const Rectangle& cells) {
  // The view may still say that the ground is uniform.
  GridView ground = ground_.view();
  ground.terrain = ground_.terrain();
  ground.barriers = ground_.steps().barriers();
  const int32_t left = std::max(cells.left - size_ + 1, 0);
  for (int32_t y = std::max(cells.top - size_ + 1, 0); y <= cells.bottom; ++y) {
    derive_footprint(ground, size_, {left, y, cells.right, y}, derived_row_.data());
    for (int32_t x = left; x <= cells.right; ++x) {
      if (!set_place({x, y}, derived_row_[x - left])) return false;
      if (ground.barriers != nullptr &&
          !set_place_barriers({x, y}, footprint_barriers(ground, size_, {x, y})))
        return false;
    }
  }
  return true;
}

bool AgentWorld::repair(const WorldLinks& links) {
  GridClusters* clusters = clusters_.if_built();
  places_.update_view();
  links_.rescale();
  links_changed_ = true;
  links.for_each_change([&](uint32_t id, const LinkSetting& before, const LinkSetting& after) {
    links_.change(id, before, after);
    if (clusters == nullptr) return;
    for (const LinkSetting* setting : {&before, &after})
      links_.for_each_end(id, *setting, [&](Cell end) { clusters->touch(end); });
  });
  return regions_.repair() && (clusters == nullptr || clusters->repair());
}

void AgentWorld::keep(uint64_t commit, const WorldLinks& links) {
  ground_.keep(commit);
  places_.keep(commit);
  const auto notice = [&](const Rectangle& cells) { links_.notice(cells); };
  if (!for_each_change_since(commit - 1, notice))
    notice(Rectangle::of_size(view().width(), view().height()));
  links_.settle();
  links_changed_ = false;
  links.for_each_change([&](uint32_t id, const LinkSetting& before, const LinkSetting& after) {
    links_.for_each_slot(id, [&](uint32_t slot) { linked_.update(slot); });
    for (const LinkSetting* setting : {&before, &after})
      links_.for_each_end(id, *setting, [&](Cell end) { places_.log().add(commit, end); });
  });
  regions_.for_each_repaired([&](const Rectangle& cells) { linked_.update(cells); });
  linked_.settle();
  regions_.keep();
  if (GridClusters* clusters = clusters_.if_built()) clusters->keep();
}

void AgentWorld::undo(const WorldLinks& links) {
  if (size_ > 1) ground_.undo();
  places_.undo();
  links_.rescale();
  if (std::exchange(links_changed_, false)) {
    links.for_each_change([&](uint32_t id, const LinkSetting& first, const LinkSetting& second) {
      links_.change(id, second, first);
    });
  }
  regions_.undo();
  if (GridClusters* clusters = clusters_.if_built()) clusters->undo();
}

}  // namespace pf::rt
