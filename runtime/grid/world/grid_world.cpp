#include "runtime/grid/world/grid_world.hpp"

namespace pf::rt {
namespace {

pf_status check_agents(std::span<const BaseAgent> agents) {
  if (agents.empty()) return PF_BAD_ARGUMENT;
  const auto fits = [&](const GridView& grid) {
    return grid.width() == agents[0].view.width() && grid.height() == agents[0].view.height();
  };
  for (const BaseAgent& agent : agents) {
    if (agent.view.moves == Moves::kAnyAngle) return PF_UNSUPPORTED_METHOD;
    if (agent.size < 1 || agent.size > kMaxGridSide || !fits(agent.view) ||
        (agent.size > 1 && !fits(agent.ground))) {
      return PF_BAD_ARGUMENT;
    }
  }
  return PF_OK;
}

}  // namespace

pf_status GridWorld::create(const pf_allocator& allocator, std::span<const BaseAgent> agents) {
  if (const pf_status status = check_agents(agents); status != PF_OK) return status;
  if (!agents_.allocate(allocator, agents.size())) return PF_OUT_OF_MEMORY;
  allocator_ = allocator;
  map_ = Rectangle::of_size(agents[0].view.width(), agents[0].view.height());
  staged_ = GrowingList<Staged>(allocator);
  stamps_ = GrowingList<Terrain>(allocator);
  for (size_t index = 0; index < agents.size(); ++index) {
    if (!agents_[index].create(allocator, agents[index])) return PF_OUT_OF_MEMORY;
  }
  return list_links() ? PF_OK : PF_OUT_OF_MEMORY;
}

bool GridWorld::list_links() {
  size_t count = 0;
  for (const AgentWorld& agent : agents_) {
    for (const GridLink& link : agent.base().links) count = std::max(count, size_t{link.id} + 1);
  }
  if (!baked_links_.allocate(allocator_, count, BakedLink::kAbsent) ||
      !switched_.allocate(allocator_, count, 0) || !switching_.allocate(allocator_, count)) {
    return false;
  }
  for (const AgentWorld& agent : agents_) {
    for (const GridLink& link : agent.base().links) {
      baked_links_[link.id] = link.enabled != 0 ? BakedLink::kOn : BakedLink::kOff;
    }
  }
  return true;
}

pf_status GridWorld::check(const Rectangle& cells, uint32_t agent) const {
  if (cells.empty() || (agent != kEveryAgent && agent >= agents_.size())) return PF_BAD_ARGUMENT;
  return map_.contains({cells.left, cells.top}) && map_.contains({cells.right, cells.bottom})
             ? PF_OK
             : PF_OUT_OF_BOUNDS;
}

pf_status GridWorld::stage(const Staged& edit) {
  return staged_.push(edit) ? PF_OK : PF_OUT_OF_MEMORY;
}

pf_status GridWorld::stage_cells(const Staged& edit) {
  const pf_status status = check(edit.cells, edit.agent);
  return status == PF_OK ? stage(edit) : status;
}

pf_status GridWorld::set(const Rectangle& cells, Terrain terrain, uint32_t agent) {
  return stage_cells({Kind::kSet, agent, cells, terrain});
}

pf_status GridWorld::restore(const Rectangle& cells, uint32_t agent) {
  return stage_cells({Kind::kRestore, agent, cells});
}

pf_status GridWorld::stamp(const Rectangle& cells, const Terrain* terrain, uint32_t agent) {
  if (const pf_status status = check(cells, agent); status != PF_OK) return status;
  if (staged_.empty()) stamps_.clear();
  const size_t first = stamps_.size();
  if (!stamps_.resize(first + cells.area())) return PF_OUT_OF_MEMORY;
  std::copy_n(terrain, cells.area(), &stamps_[first]);
  return stage({Kind::kStamp, agent, cells, first});
}

pf_status GridWorld::read(const Rectangle& cells, Terrain* terrain, uint32_t agent) const {
  const pf_status status = agent == kEveryAgent ? PF_BAD_ARGUMENT : check(cells, agent);
  if (status == PF_OK)
    cells.for_each([&](Cell cell) { *terrain++ = agents_[agent].ground().terrain_at(cell); });
  return status;
}

pf_status GridWorld::switch_link(uint32_t id, bool on) {
  if (id >= baked_links_.size() || baked_links_[id] == BakedLink::kAbsent) return PF_BAD_ARGUMENT;
  return stage({.kind = on ? Kind::kLinkOn : Kind::kLinkOff, .value = id});
}

pf_status GridWorld::restore_all() { return stage({Kind::kRestoreAll, kEveryAgent, map_}); }

bool GridWorld::apply_to_cells(const Staged& edit, AgentWorld& agent) const {
  switch (edit.kind) {
    case Kind::kSet:
      return agent.paint(edit.cells, [&](Cell) { return static_cast<Terrain>(edit.value); });
    case Kind::kStamp:
      return agent.paint(edit.cells,
                         [&, next = edit.value](Cell) mutable { return stamps_[next++]; });
    case Kind::kRestore:
    case Kind::kRestoreAll:
      return agent.paint(edit.cells,
                         [&](Cell cell) { return agent.ground().base().terrain_at(cell); });
    default:
      return true;
  }
}

void GridWorld::apply_to_links(const Staged& edit) {
  if (edit.kind == Kind::kRestoreAll) {
    std::ranges::fill(switching_, 0);
  } else if (edit.kind == Kind::kLinkOn || edit.kind == Kind::kLinkOff) {
    const bool baked_on = baked_links_[edit.value] == BakedLink::kOn;
    switching_[edit.value] = baked_on != (edit.kind == Kind::kLinkOn) ? 1 : 0;
  }
}

bool GridWorld::apply_and_repair() {
  for (uint32_t index = 0; index < agents_.size(); ++index) {
    for (const Staged& edit : staged_) {
      if (edit.agent != kEveryAgent && edit.agent != index) continue;
      if (!apply_to_cells(edit, agents_[index]) || !apply_to_barriers(edit, agents_[index]))
        return false;
    }
    if (!agents_[index].repair(switching_)) return false;
  }
  return true;
}

pf_status GridWorld::commit() {
  if (staged_.empty()) return PF_OK;
  std::ranges::copy(switched_, switching_.begin());
  for (const Staged& edit : staged_) apply_to_links(edit);
  if (!apply_and_repair()) {
    for (AgentWorld& agent : agents_) agent.undo(switched_);
    return PF_OUT_OF_MEMORY;
  }
  ++commit_count_;
  for (AgentWorld& agent : agents_) agent.keep(commit_count_, switched_, switching_);
  std::swap(switched_, switching_);
  staged_.clear();
  return PF_OK;
}

bool GridWorld::find_net_edit(NetEdit& edit) const {
  for (Cell& cell = edit.first; edit.agent < agents_.size(); ++edit.agent, cell.y = 0) {
    const GridOverlay& ground = agents_[edit.agent].ground();
    const auto changed = [&](Cell other) {
      return ground.terrain_at(other) != ground.base().terrain_at(other);
    };
    for (; cell.y <= map_.bottom; ++cell.y, cell.x = 0) {
      if (!ground.row_changed(cell.y)) continue;
      while (cell.x <= map_.right && !changed(cell)) ++cell.x;
      if (cell.x > map_.right) continue;
      edit.terrain = ground.terrain_at(cell);
      Cell end = cell;
      while (end.x <= map_.right && changed(end) && ground.terrain_at(end) == edit.terrain) ++end.x;
      edit.length = end.x - cell.x;
      return true;
    }
  }
  return false;
}

}  // namespace pf::rt
