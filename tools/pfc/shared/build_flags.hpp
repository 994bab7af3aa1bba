#pragma once

#include "pf/compiler/build_options.hpp"
#include "tools/pfc/shared/arguments.hpp"

namespace pf::cli {

/// Those that say how to read a source.
Options import_flags();
/// Those, and the rest that shape an artifact's content.
Options build_flags();
/// Reads whichever of them a command has.
compiler::BuildOptions read_build_flags(const Arguments& arguments);
/// Reads only those that size and shape the indexes, which also mean something for an artifact.
void read_index_flags(const Arguments& arguments, compiler::BuildOptions& options);

/// `X,Y`, `X,Y,HEIGHT`, or a node's number alone, which goes in x.
pf_position parse_position(std::string_view text, std::string_view what, size_t least_parts,
                           size_t most_parts);

Options operator+(Options options, const Options& more);

}  // namespace pf::cli
