#include "compiler/geometry/convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/geometry/polygons.hpp"
#include "compiler/geometry/rasterize.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

void refuse_overlapping_floors(const MeshMap& map) {
  if (const auto faces = find_overlap(map)) {
    throw Error(fmt::format(
        "the mesh has overlapping floors, such as faces {} and {}, which a flat map cannot hold; "
        "export each floor alone, or build the mesh as it is",
        faces->first, faces->second));
  }
}

void refuse_thin_walls(const MeshMap& map) {
  std::set<std::pair<uint32_t, uint32_t>> walls;
  for (const auto& [sides, source] : map.faces) {
    for (size_t i = 0; i < sides.size(); ++i) {
      if (sides[i].neighbour != MeshMap::kWall) continue;
      if (walls.insert(std::minmax(sides[i].vertex, sides[(i + 1) % sides.size()].vertex)).second) {
        continue;
      }
      throw Error(
          fmt::format("face {} has a wall of no thickness, which only a mesh can hold; give a "
                      "radius to widen it",
                      source));
    }
  }
}

std::vector<Outline> flat_outlines(const MeshMap& map) {
  refuse_overlapping_floors(map);
  refuse_thin_walls(map);
  return outlines_of_mesh(map);
}

std::string point_text(const MeshMap& map, MeshPoint point) {
  const pf_position position = lattice_of(map).to_source(point, 0);
  return fmt::format("{} {}", position.x, position.y);
}

}  // namespace

GridMap grid_of_mesh(const MeshMap& map, double cells_per_unit) {
  return rasterize(lattice_of(map), flat_outlines(map), cells_per_unit);
}

std::string mesh_text(const MeshMap& map) {
  refuse_overlapping_floors(map);
  std::string text = fmt::format("mesh\n3\n{} {}\n", map.vertices.size(), map.faces.size());
  for (const MeshMap::Point& vertex : map.vertices)
    text += point_text(map, point_of(vertex)) + '\n';
  for (const auto& [sides, source] : map.faces) {
    text += fmt::format("1 {}", sides.size());
    for (const MeshMap::Side& side : sides) text += fmt::format(" {}", side.vertex + 1);
    // The file lists the side that ends at each vertex, and has 0 for a wall.
    for (size_t i = 0; i < sides.size(); ++i) {
      const uint32_t beyond = sides[(i + sides.size() - 1) % sides.size()].neighbour;
      text += fmt::format(" {}", beyond == MeshMap::kWall ? 0 : beyond + 1);
    }
    text += '\n';
  }
  return text;
}

std::string poly_text(const MeshMap& map) {
  std::string lines[2];
  size_t counts[2]{};
  for (const Outline& outline : flat_outlines(map)) {
    const size_t kind = signed_area(outline) > 0 ? 0 : 1;  // Enclosures, then obstacles.
    ++counts[kind];
    lines[kind] += std::to_string(outline.size());
    for (const MeshPoint point : outline) lines[kind] += ' ' + point_text(map, point);
    lines[kind] += '\n';
  }
  return fmt::format("polygon 1\n{} {}\n{}{}", counts[0], counts[1], lines[0], lines[1]);
}

std::string map_text(const GridMap& grid) {
  std::string text =
      fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.height, grid.width);
  const size_t header = text.size();
  const size_t width = grid.width;
  text.resize(header + (width + 1) * grid.height, '\n');
  for (size_t row = 0; row < static_cast<size_t>(grid.height); ++row) {
    std::ranges::transform(std::span(grid.terrain).subspan(row * width, width),
                           &text[header + row * (width + 1)],
                           [](Terrain terrain) { return terrain == kBlocked ? '@' : '.'; });
  }
  return text;
}

}  // namespace pf::compiler
