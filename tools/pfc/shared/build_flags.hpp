#pragma once

#include "pf/compiler/build_options.hpp"
#include "tools/pfc/shared/arguments.hpp"

namespace pf::cli {

/// The options that say how to read a source.
Options import_flags();
/// The part of those that says how to read or bake a Wavefront or glTF file.
Options scene_flags();
/// The import options, and all others that shape an artifact's content.
Options build_flags();
/// Reads whichever of those options the command has.
compiler::BuildOptions read_build_flags(const Arguments& arguments);
/// Reads only those that size and shape the indexes, which also mean something for an artifact.
void read_index_flags(const Arguments& arguments, compiler::BuildOptions& options);

/// `X,Y`, `X,Y,HEIGHT`, or a node's number alone, which goes in x.
pf_position parse_position(std::string_view text, std::string_view what, size_t least_parts,
                           size_t most_parts);

Options operator+(Options options, const Options& more);

}  // namespace pf::cli
