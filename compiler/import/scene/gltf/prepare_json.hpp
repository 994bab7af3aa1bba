#pragma once

#include <span>
#include <string>

namespace pf::compiler {

/// Makes a glTF's JSON safe to give to tinygltf, in place. Returns what is wrong with it, if
/// anything.
std::string prepare_gltf_json(std::span<char> json);

}  // namespace pf::compiler
