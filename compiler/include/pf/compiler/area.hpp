#pragma once

#include <string>
#include <vector>

namespace pf::compiler {

/// What the source calls a piece of ground. Faces with the same names are one area.
struct Area {
  std::string material;  ///< Empty if there is none.
  /// Its own object's name first. Then come a Wavefront face's groups, or a glTF node's ancestors.
  std::vector<std::string> objects;

  friend auto operator<=>(const Area&, const Area&) = default;
};

}  // namespace pf::compiler
