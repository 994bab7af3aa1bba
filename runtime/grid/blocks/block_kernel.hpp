// Settles one block: given the costs on its borders, it finds the cost of each of its cells.
//
// A row of 16 cells fits in one to four vectors. Going down the block, a row takes the three steps
// from the row above, and then the steps along itself, as a scan that doubles its reach each time.
// The kernel then goes up, and so on, taking only the rows beside one that has changed. Each pass
// extends every path to its next vertical turn, so even a spiral settles within a bounded number.
//
// Costs are held in 32 bits, relative to the block's least. Where they do not fit, the same code
// runs again on 64-bit scalars. Both are exact, so every instruction set gives the same answer.
#pragma once

#include <array>
#include <span>

#include "runtime/base/vectors.hpp"
#include "runtime/grid/blocks/block_ground.hpp"

namespace pf::rt {

/// The costs along one border, left to right or top to bottom; kNoCost where there is none.
using BorderCosts = std::array<Cost, kBlockSide>;

/// The cost of each cell of a block, row by row.
struct BlockField {
  static constexpr uint32_t kNarrowInfinity = INT32_MAX;

  union {
    std::array<uint32_t, kBlockCells> narrow;  ///< Above `base`.
    std::array<Cost, kBlockCells> wide;
  };
  Cost base;
  bool is_wide;

  static size_t index(int32_t x, int32_t y) { return static_cast<size_t>(y) * kBlockSide + x; }
  static size_t index(const Rectangle& block, Cell cell) {
    return index(cell.x - block.left, cell.y - block.top);
  }
  /// kNoCost if the cell was not reached.
  Cost at(size_t index) const {
    if (is_wide) return wide[index];
    return narrow[index] == kNarrowInfinity ? kNoCost : base + narrow[index];
  }
};

/// A cell inside a block that a path starts at, or arrives at by a link.
struct BlockSeed {
  size_t index;
  Cost cost;
};

/// Bounds the cost between a cell and `target` by their distance over open ground.
struct OpenGroundBound {
  /// Up to this, the bound differs by less than 2^31 within a block.
  static constexpr Cost kMostFactor = 30000;

  Cell target{};
  uint32_t diagonal = kDiagonal;  ///< The length of going one cell along both axes.
  uint32_t factor = 0;            ///< The cost of a unit of length.
  /// Staggered moves tighten the bound. Only every second step across hexagons also goes along
  /// their lines, and it takes two steps to pass a diamond along its line.
  Moves stagger = Moves::kEight;

  Cost between(Cell a, Cell b) const {
    constexpr auto kSide = static_cast<uint32_t>(kStraight);
    auto dx = static_cast<uint32_t>(std::abs(a.x - b.x));
    auto dy = static_cast<uint32_t>(std::abs(a.y - b.y));
    uint32_t diagonals = std::min(dx, dy);
    if (is_staggered(stagger)) {
      if (staggers_columns(stagger)) std::swap(dx, dy);
      if (is_diamonds(stagger)) dx += dx - std::min(dx, 1U);
      diagonals = std::min(dx, is_hex(stagger) ? (dy + 1) / 2 : dy);
    }
    return Cost{(dx + dy) * kSide - diagonals * (2 * kSide - diagonal)} * factor;
  }
  Cost from(Cell cell) const { return between(cell, target); }
};

class BlockKernel {
 public:
  /// What the kernel is given to settle a block. Borders are indexed by `Direction`.
  struct Inputs {
    std::array<const BorderCosts*, 4> borders;
    std::span<const BlockSeed> seeds;
    bool resumes = false;  ///< The field holds what the block last settled to.
  };
  /// The borders after settling.
  struct Outputs {
    OpenGroundBound bound;  ///< Set by the caller.
    std::array<BorderCosts, 4> borders;
    /// The least cost plus bound among a border's cells that are now cheaper; kNoCost if none is.
    std::array<Cost, 4> keys;
    std::array<uint32_t, 4> lowered;  ///< A bit for each of those cells.
  };
  /// The block last loaded. Only the kernel reads this.
  struct State {
    BlockGround ground;
    Side side = kForward;
    /// The costs of the block's steps, with room to align them.
    std::array<uint32_t, 9 * kBlockCells> weights;
  };
  struct Functions {
    void (*load)(State& state);
    void (*settle)(const State& state, const Inputs& inputs, BlockField& field, Outputs* outputs);
    void (*find_steps)(const State& state, const BlockField& field, uint32_t* ways);
  };

  explicit BlockKernel(InstructionSet limit = widest_instruction_set());

  /// `grid` must outlive the calls that follow. Backward costs are those of paths to the seeds.
  void load(const GridView& grid, const Pricing& pricing, const Rectangle& cells, Side side) {
    state_.ground.load(grid, pricing, cells, true);
    state_.side = side;
    functions_->load(state_);
  }
  void settle(const Inputs& inputs, BlockField& field, Outputs* outputs = nullptr) const {
    functions_->settle(state_, inputs, field, outputs);
  }
  /// For a field that is not wide. Gives each cell the first `Direction` within the block that
  /// leads down its cost, or `kNone`.
  void find_steps(const BlockField& field, std::array<uint32_t, kBlockCells>& ways) const {
    functions_->find_steps(state_, field, ways.data());
  }

 private:
  const Functions* functions_;
  State state_;
};

}  // namespace pf::rt
