#include "runtime/grid/world/grid_world.hpp"

#include "runtime/grid/links/link_storage.hpp"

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

pf_status GridWorld::create(const pf_allocator& allocator, std::span<const BaseAgent> agents,
                            uint32_t most_added_links) {
  if (most_added_links > kMostAddedLinks) return PF_BAD_ARGUMENT;
  if (const pf_status status = check_agents(agents); status != PF_OK) return status;
  if (!agents_.allocate(allocator, agents.size())) return PF_OUT_OF_MEMORY;
  allocator_ = allocator;
  map_ = Rectangle::of_size(agents[0].view.width(), agents[0].view.height());
  staged_ = GrowingList<Staged>(allocator);
  stamps_ = GrowingList<Terrain>(allocator);
  if (most_added_links == 0)
    most_added_links = static_cast<uint32_t>(std::clamp<size_t>(map_.area() / 1024, 256, 1024));
  if (!links_.create(allocator, agents[0].view.links, most_added_links)) return PF_OUT_OF_MEMORY;
  for (size_t index = 0; index < agents.size(); ++index) {
    if (!agents_[index].create(allocator, agents[index], links_)) return PF_OUT_OF_MEMORY;
  }
  return PF_OK;
}

pf_status GridWorld::check(const Rectangle& cells, uint32_t agent) const {
  if (cells.empty() || (agent != kEveryAgent && agent >= agents_.size())) return PF_BAD_ARGUMENT;
  return map_.contains({cells.left, cells.top}) && map_.contains({cells.right, cells.bottom})
             ? PF_OK
             : PF_OUT_OF_BOUNDS;
}

void GridWorld::stage_link(uint32_t id, const LinkSetting& link) {
  diverge();
  links_.stage(id, link);
}

pf_status GridWorld::stage_cells(const Staged& edit) {
  if (const pf_status status = check(edit.cells, edit.agent); status != PF_OK) return status;
  diverge();
  return staged_.push(edit) ? PF_OK : PF_OUT_OF_MEMORY;
}

pf_status GridWorld::set(const Rectangle& cells, Terrain terrain, uint32_t agent) {
  return stage_cells({Kind::kSet, agent, cells, terrain});
}

pf_status GridWorld::restore(const Rectangle& cells, uint32_t agent) {
  return stage_cells({Kind::kRestore, agent, cells});
}

Terrain* GridWorld::stage_stamp(const Rectangle& cells, uint32_t agent) {
  if (staged_.empty()) stamps_.clear();
  const size_t first = stamps_.size();
  return stamps_.resize(first + cells.area()) && staged_.push({Kind::kStamp, agent, cells, first})
             ? &stamps_[first]
             : nullptr;
}

pf_status GridWorld::stamp(const Rectangle& cells, const Terrain* terrain, uint32_t agent) {
  if (const pf_status status = check(cells, agent); status != PF_OK) return status;
  diverge();
  Terrain* copy = stage_stamp(cells, agent);
  if (copy == nullptr) return PF_OUT_OF_MEMORY;
  std::copy_n(terrain, cells.area(), copy);
  return PF_OK;
}

pf_status GridWorld::read(const Rectangle& cells, Terrain* terrain, uint32_t agent) const {
  const pf_status status = agent == kEveryAgent ? PF_BAD_ARGUMENT : check(cells, agent);
  if (status == PF_OK)
    cells.for_each([&](Cell cell) { *terrain++ = agents_[agent].ground().terrain_at(cell); });
  return status;
}

pf_status GridWorld::switch_link(uint32_t id, bool on) {
  LinkSetting link = links_.staged(id);
  if (!link.exists) return PF_BAD_ARGUMENT;
  link.on = on;
  stage_link(id, link);
  return PF_OK;
}

pf_status GridWorld::check_added(uint32_t id, const pf_grid_link& link) const {
  if (const pf_status status = check_link(agents_[0].base(), link); status != PF_OK) return status;
  if (id < links_.first_added()) return PF_BAD_ARGUMENT;
  return id < links_.capacity() ? PF_OK : PF_TOO_MANY_LINKS;
}

void GridWorld::put_link(uint32_t id, const pf_grid_link& link) {
  // Equal links must save alike, so minus zero becomes zero.
  stage_link(id,
             {{link.from, link.to, std::abs(link.cost), link.one_way != 0 ? 1 : 0}, true, true});
}

pf_status GridWorld::add_link(const pf_grid_link& link, uint32_t& id) {
  const uint32_t free_id = links_.free_id();
  const pf_status status = check_added(free_id, link);
  if (status == PF_OK) put_link(id = free_id, link);
  return status;
}

pf_status GridWorld::remove_link(uint32_t id) {
  if (id < links_.first_added() || !links_.staged(id).exists) return PF_BAD_ARGUMENT;
  stage_link(id, {});
  return PF_OK;
}

pf_status GridWorld::restore_all() {
  const pf_status status = restore_all_cells();
  if (status == PF_OK) restore_all_links();
  return status;
}

bool GridWorld::follow_cells(const GridWorld& source, uint32_t agent) {
  const GridOverlay& theirs = source.agent(agent).ground();
  bool staged = true;
  const auto copy = [&](const Rectangle& cells) {
    Terrain* terrain = staged ? stage_stamp(cells, agent) : nullptr;
    staged = terrain != nullptr && source.read(cells, terrain, agent) == PF_OK &&
             follow_barriers(theirs, cells, agent);
  };
  if (followed_ != kDiverged && theirs.log().for_each_since(followed_, copy)) return staged;
  for (int32_t y = 0; y <= map_.bottom; ++y) {
    if (theirs.row_changed(y) || agents_[agent].ground().row_changed(y))
      copy({0, y, map_.right, y});
  }
  return staged;
}

pf_status GridWorld::follow(const GridWorld& source) {
  staged_.clear();
  links_.unstage();
  following_ = followed_;
  for (uint32_t agent = 0; agent < agents_.size(); ++agent) {
    if (follow_cells(source, agent)) continue;
    staged_.clear();
    return PF_OUT_OF_MEMORY;
  }
  if (followed_ == kDiverged) links_.restore_all();
  source.links_.for_each_set_since(followed_ == kDiverged ? 0 : followed_, [&](uint32_t id) {
    links_.stage(id, source.links_.committed(id));
  });
  following_ = source.commit_count_;
  return PF_OK;
}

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

bool GridWorld::apply_and_repair() {
  for (uint32_t index = 0; index < agents_.size(); ++index) {
    for (const Staged& edit : staged_) {
      if (edit.agent != kEveryAgent && edit.agent != index) continue;
      if (!apply_to_cells(edit, agents_[index]) || !apply_to_barriers(edit, agents_[index]))
        return false;
    }
    if (!agents_[index].repair(links_)) return false;
  }
  return true;
}

pf_status GridWorld::commit() {
  if (!staged_.empty() || links_.has_staged()) {
    if (!apply_and_repair()) {
      for (AgentWorld& agent : agents_) agent.undo(links_);
      return PF_OUT_OF_MEMORY;
    }
    ++commit_count_;
    for (AgentWorld& agent : agents_) agent.keep(commit_count_, links_);
    links_.keep(commit_count_);
    staged_.clear();
  }
  followed_ = following_;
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
