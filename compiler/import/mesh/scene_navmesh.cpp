#include <fmt/core.h>

#include <algorithm>

#include "compiler/import/limits.hpp"
#include "compiler/import/mesh/loose_mesh.hpp"
#include "compiler/import/mesh/mesh_import.hpp"
#include "compiler/import/scene/faces.hpp"

namespace pf::compiler {

MeshMap navmesh_of(const SceneFile& source, const ImportOptions& options,
                   std::span<const TerrainRule> agent_rules) {
  const Scene& scene = source.scene;
  if (scene.faces.empty()) throw InputError(source.file, "it has no walkable face");
  if (scene.faces.size() > kMaxFaces) {
    throw InputError(source.file, fmt::format("it has over {} faces, which is the limit for a "
                                              "navmesh; if it is level geometry, give --bake",
                                              kMaxFaces));
  }
  const std::vector<AreaUse> uses = area_uses(scene.areas, options, agent_rules);
  UpAxis up_axis = options.up_axis != UpAxis::kAuto ? options.up_axis : scene.up_axis;
  if (up_axis == UpAxis::kAuto) up_axis = up_axis_of_ground(scene, uses);

  LooseMesh mesh{source.file};
  for (const Scene::Point& vertex : scene.vertices)
    mesh.positions.push_back(upright(vertex, up_axis));
  for (const Scene::Face& face : scene.faces) {
    const uint32_t number = ++mesh.face_count;
    if (uses[face.area] != AreaUse::kOpen) continue;
    auto& sides = mesh.faces.emplace_back(MeshMap::Face{.source = number}).sides;
    for (const uint32_t corner : corners_of(scene, face)) sides.push_back({corner, kAnyNeighbour});
    if (!source.lines.empty()) mesh.lines.push_back(source.lines[number - 1]);
  }
  if (mesh.faces.empty()) {
    throw InputError(source.file, "--blocked and --exclude leave it no walkable face");
  }
  MeshMap map = mesh.assemble_with_heights(options.climb);
  map.up_axis = up_axis;
  map.areas = scene.areas;
  for (const Scene::Face& face : scene.faces) map.source_areas.push_back(face.area);
  return map;
}

}  // namespace pf::compiler
