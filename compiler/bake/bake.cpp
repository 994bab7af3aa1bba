// Baking finds where an agent can stand in a level's geometry. Recast (Mononen) does the finding:
// it turns the triangles into voxels, keeps the tops that are level enough and have headroom,
// erodes them by the agent's radius, and outlines what is left as polygons that follow the ground.
// It works on square tiles, which are baked in parallel and taken in a fixed order, so the number
// of threads never shows. Their faces are then joined into one mesh, as an imported navmesh's
// are.
#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "compiler/bake/bake_tile.hpp"
#include "compiler/base/progress.hpp"
#include "compiler/geometry/navmesh.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/mesh/loose_mesh.hpp"
#include "compiler/import/scene/faces.hpp"
#include "pf/compiler/compile.hpp"

namespace pf::compiler {
namespace {

void check_scene(const Scene& scene) {
  if (scene.faces.empty()) throw Error("the scene is empty: it has no faces");
  const auto is_sound = [&](const Scene::Face& face) {
    return face.corner_count >= 3 && face.area < scene.areas.size() &&
           size_t{face.first_corner} + face.corner_count <= scene.corners.size() &&
           std::ranges::max(corners_of(scene, face)) < scene.vertices.size();
  };
  if (!std::ranges::all_of(scene.faces, is_sound)) {
    throw Error("each face of a scene needs three corners, and its vertices and area must exist");
  }
  for (const Scene::Point& vertex : scene.vertices) {
    if (is_within_limits(vertex)) continue;
    throw Error(fmt::format("a scene's vertices must be within {} of zero", kMaxCoordinate));
  }
}

BakeOptions measures_of(const AgentOptions& agent, const BakeOptions& shared) {
  return {agent.size, agent.height.value_or(shared.height), agent.climb.value_or(shared.climb),
          agent.slope.value_or(shared.slope), shared.voxel};
}

std::vector<TileGround> bake_tiles(const BakeLevel& level, const BakeSettings& settings,
                                   const Progress::Report& report) {
  const std::vector<BakeTile> tiles = tiles_of(level, settings);
  std::vector<TileGround> grounds(tiles.size());
  Progress progress(report, "baking", tiles.size());
  tbb::parallel_for(size_t{0}, tiles.size(), [&](size_t tile) {
    grounds[tile] = bake_tile(level, tiles[tile], settings);
    progress.advance();
  });
  return grounds;
}

// The faces are numbered from `first_number`.
MeshMap join_tiles(std::span<const TileGround> grounds, const BakeSettings& settings,
                   uint32_t first_number) {
  LooseMesh mesh;
  mesh.face_count = first_number - 1;
  std::vector<uint32_t> areas(mesh.face_count);
  for (const TileGround& ground : grounds) {
    for (const auto& [corners, area] : ground) {
      auto& sides = mesh.faces.emplace_back(MeshMap::Face{.source = ++mesh.face_count}).sides;
      for (const pf_position& corner : corners) {
        sides.push_back({static_cast<uint32_t>(mesh.positions.size()), kAnyNeighbour});
        mesh.positions.push_back(corner);
      }
      areas.push_back(area);
    }
    if (mesh.faces.size() <= kMaxFaces) continue;
    throw Error(fmt::format(
        "the bake makes over {} faces, which is the limit; give a larger --voxel", kMaxFaces));
  }
  if (mesh.faces.empty()) return {};
  MeshMap loose = mesh.on_lattice();
  loose.source_areas = std::move(areas);
  // Recast leaves a gap wherever an agent cannot cross, so edges that meet as seen from above are
  // either one edge, whose two faces each approximate its height, or are on different floors.
  const double floors_apart = settings.height_voxels * settings.voxel.height;
  const double climb = std::max(settings.agent.climb + settings.voxel.height, floors_apart * 0.75);
  const double weld_steps = std::max(settings.voxel.width / 500 * loose.steps_per_unit, 2.0);
  return assemble_baked_mesh(std::move(loose), {weld_steps, climb, climb});
}

class SceneBaker {
 public:
  SceneBaker(const Scene& scene, const BuildOptions& options) : scene_(scene), options_(options) {
    up_axis_ = options.import.up_axis != UpAxis::kAuto ? options.import.up_axis : scene.up_axis;
    if (up_axis_ != UpAxis::kAuto) return;
    up_axis_ = up_axis_of_level(scene, area_uses(scene.areas, options.import, {}));
    if (up_axis_ == UpAxis::kZ) source_.notes.emplace_back("took z as up; if y is, give --up y");
  }

  Source bake() && {
    if (options_.agents.empty()) add_agent({.size = options_.bake->radius});
    for (const AgentOptions& agent : options_.agents) {
      try {
        add_agent(agent);
      } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", agent.name, error.what()));
      }
    }
    // Agents have different faces, so no number is given twice, and every agent knows them all.
    for (AnyMap& map : source_.maps) {
      std::get<MeshMap>(map).source_end = next_number_;
      std::get<MeshMap>(map).source_areas.resize(next_number_ - 1);
    }
    return std::move(source_);
  }

 private:
  void add_agent(const AgentOptions& agent) {
    const BakeSettings settings(measures_of(agent, *options_.bake));
    const BakeLevel level(scene_, up_axis_, area_uses(scene_.areas, options_.import, agent.rules),
                          settings);
    MeshMap map =
        join_tiles(bake_tiles(level, settings, options_.progress), settings, next_number_);
    if (map.faces.empty()) {
      throw Error(
          fmt::format("the scene has no walkable ground with room for an agent of radius {} and "
                      "height {}; give "
                      "--radius, --height and --climb in the scene's units, or a smaller --voxel, "
                      "or check --up",
                      settings.agent.radius, settings.agent.height));
    }
    next_number_ = map.source_end;
    map.up_axis = up_axis_;
    map.clearance = agent.size;
    map.areas = scene_.areas;

    const std::string owner = agent.name.empty() ? "" : agent.name + ": ";
    source_.notes.push_back(fmt::format("{}baked {} faces, with voxels of {:.3g},{:.3g}", owner,
                                        map.faces.size(), settings.voxel.width,
                                        settings.voxel.height));
    if (settings.steepest_slope() < settings.agent.slope) {
      source_.notes.push_back(fmt::format(
          "{}warning: ground over {:.0f} degrees rises too much from voxel to voxel to be walked; "
          "give a larger --climb or a narrower --voxel",
          owner, settings.steepest_slope()));
    }
    source_.maps.emplace_back(std::move(map));
  }

  const Scene& scene_;
  const BuildOptions& options_;
  UpAxis up_axis_;
  Source source_;
  uint32_t next_number_ = 1;
};

}  // namespace

Source bake(const Scene& scene, const BuildOptions& options) {
  if (!options.bake || options.radius != 0 || options.import.climb) {
    throw Error("a bake needs BuildOptions::bake, and takes its radius and climb from there alone");
  }
  check_scene(scene);
  const auto run = [&] { return SceneBaker(scene, options).bake(); };
  return options.threads == 0 ? run()
                              : tbb::task_arena(static_cast<int>(options.threads)).execute(run);
}

}  // namespace pf::compiler
