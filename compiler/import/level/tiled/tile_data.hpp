#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "compiler/import/level/document.hpp"
#include "compiler/import/level/level.hpp"

namespace pf::compiler::tiled {

/// A rectangle of a tile layer, still encoded: the whole layer, or a piece of an infinite one.
struct Chunk {
  CellArea area;
  const Node* data;
  const Node* format;  ///< Holds `encoding` and `compression`.
};

std::vector<Chunk> chunks_of(const Node& layer, bool is_infinite);

/// Decodes a row at a time, so that data which inflates past the stated size stops there.
void read_rows(const Chunk& chunk,
               const std::function<void(int32_t y, std::span<const uint32_t> gids)>& take_row);

}  // namespace pf::compiler::tiled
