#pragma once

#include "compiler/base/progress.hpp"
#include "compiler/emit/section_writer.hpp"
#include "pf/compiler/mesh_map.hpp"

namespace pf::compiler {

struct MeshBuildOptions {
  double radius = 0;
  bool hierarchy = false;
  bool labels = false;
  /// If the labels would take more bytes, the hierarchy is built in their place.
  uint64_t label_budget = UINT64_MAX;
};

/// One agent's sections: the mesh, then its indexes.
std::vector<Section> compile_mesh(const MeshMap& map, const MeshBuildOptions& options,
                                  const Progress::Report& report);

}  // namespace pf::compiler
