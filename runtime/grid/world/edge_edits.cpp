// The part of GridWorld that stages and applies thin walls and one-way steps.
#include "runtime/grid/step_rule.hpp"
#include "runtime/grid/world/grid_world.hpp"

namespace pf::rt {
namespace {

/// What an edit does to the barriers of one cell, as sets of sides.
struct BarrierChange {
  uint8_t cleared, raised, restored, unused;

  size_t packed() const { return std::bit_cast<uint32_t>(*this); }
  static BarrierChange unpacked(size_t value) {
    return std::bit_cast<BarrierChange>(static_cast<uint32_t>(value));
  }
};

}  // namespace

pf_status GridWorld::set_edge(Cell from, Cell to, pf_edge edge, uint32_t agent) {
  if (const pf_status status = check(Rectangle::between(from, to), agent); status != PF_OK)
    return status;
  const Cell step{to.x - from.x, to.y - from.y};
  if (std::max(std::abs(step.x), std::abs(step.y)) != 1 ||
      (sides_of(agents_[0].base(), from) & bit_of(direction_of(step))) == 0 ||
      static_cast<uint32_t>(edge) > PF_EDGE_AS_BUILT) {
    return PF_BAD_ARGUMENT;
  }
  const auto stage_side = [&](Cell cell, Direction side, bool barred) {
    const auto bit_if = [&](bool set) { return static_cast<uint8_t>(set ? bit_of(side) : 0); };
    const BarrierChange change{bit_if(true), bit_if(barred), bit_if(edge == PF_EDGE_AS_BUILT), 0};
    return stage_cells({Kind::kBarriers, agent, Rectangle::between(cell, cell), change.packed()});
  };
  const size_t staged = staged_count();
  pf_status status = stage_side(to, reversed(direction_of(step)), edge == PF_EDGE_WALL);
  if (status == PF_OK)
    status = stage_side(from, direction_of(step), edge == PF_EDGE_WALL || edge == PF_EDGE_ONE_WAY);
  if (status != PF_OK) unstage(staged);
  return status;
}

pf_status GridWorld::set_barriers(Cell cell, uint32_t barriers, uint32_t agent) {
  if ((barriers & ~uint32_t{sides_of(agents_[0].base(), cell)}) != 0) return PF_BAD_ARGUMENT;
  const BarrierChange change{UINT8_MAX, static_cast<uint8_t>(barriers), 0, 0};
  return stage_cells({Kind::kBarriers, agent, Rectangle::between(cell, cell), change.packed()});
}

bool GridWorld::follow_barriers(const GridOverlay& source, const Rectangle& cells, uint32_t agent) {
  const StepOverlay& own = agents_[agent].ground().steps();
  if (source.steps().barriers() == nullptr && own.barriers() == nullptr) return true;
  bool staged = true;
  cells.for_each([&](Cell cell) {
    const BarrierChange change{UINT8_MAX, source.steps().barriers_at(cell), 0, 0};
    if (!staged || change.raised == own.barriers_at(cell)) return;
    staged =
        staged_.push({Kind::kBarriers, agent, Rectangle::between(cell, cell), change.packed()});
  });
  return staged;
}

bool GridWorld::apply_to_barriers(const Staged& edit, AgentWorld& agent) {
  const GridOverlay& ground = agent.ground();
  const bool restores = edit.kind == Kind::kRestoreAll && ground.steps().barriers() != nullptr;
  if (!restores && edit.kind != Kind::kBarriers) return true;
  const BarrierChange change =
      restores ? BarrierChange{UINT8_MAX, 0, UINT8_MAX, 0} : BarrierChange::unpacked(edit.value);
  return agent.paint_barriers(edit.cells, [&](Cell cell) {
    return static_cast<uint8_t>((ground.steps().barriers_at(cell) & ~change.cleared) |
                                change.raised |
                                (ground.base().barriers_at(cell) & change.restored));
  });
}

}  // namespace pf::rt
