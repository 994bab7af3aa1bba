#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "compiler/import/level/document.hpp"

namespace pf::compiler::tiled {

/// Fills the span unless the data ends first, and returns how many bytes it wrote.
using ReadBytes = std::function<size_t(std::span<std::byte>)>;

/// `compression` is `zlib`, `gzip`, `zstd` or empty. Faults are reported at `data`.
ReadBytes inflater(const Node& data, const std::string& compression, std::string bytes);

}  // namespace pf::compiler::tiled
