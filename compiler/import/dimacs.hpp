// Graphs, coordinates and queries in the formats of the 9th DIMACS Implementation Challenge.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "compiler/import/source_files.hpp"
#include "pf/compiler/graph_map.hpp"
#include "pf/compiler/scenario.hpp"

namespace pf::compiler {

/// Reads a `.gr` file and, if given, its `.co` file.
GraphMap import_dimacs(const std::filesystem::path& file,
                       const std::optional<std::filesystem::path>& coordinates,
                       SourceFiles& sources);

/// Reads a `.p2p` file.
std::vector<Trip> import_dimacs_trips(const std::filesystem::path& file, SourceFiles& sources);

}  // namespace pf::compiler
