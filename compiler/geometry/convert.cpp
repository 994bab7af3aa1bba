#include "compiler/geometry/convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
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
          fmt::format("face {} has a wall of no thickness, which only a .mesh can hold; give a "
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

// A name must stay on its line, and not continue it.
std::string obj_name(std::string name) {
  std::ranges::replace_if(
      name,
      [](char letter) { return letter == '\\' || std::iscntrl(letter, std::locale::classic()); },
      '_');
  return name;
}

std::string area_statements(const Area& area) {
  std::string object;
  std::string groups;
  for (const std::string& name : area.objects)
    (object.empty() ? object : groups) += ' ' + obj_name(name);
  return fmt::format("o{}\ng{}\nusemtl {}\n", object, groups, obj_name(area.material));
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

std::string obj_text(const MeshMap& map) {
  // Only a mesh without heights can have declared such a wall.
  if (!map.has_heights) refuse_thin_walls(map);
  const bool y_is_up = map.up_axis == UpAxis::kY;
  std::string text;
  for (const MeshMap::Point& vertex : map.vertices) {
    const pf_position at = lattice_of(map).to_source(point_of(vertex), vertex.height);
    text +=
        fmt::format("v {} {} {}\n", at.x, y_is_up ? at.height : at.y, y_is_up ? at.y : at.height);
  }
  const Area unnamed;
  const Area* area = &unnamed;
  for (const MeshMap::Face& face : map.faces) {
    if (!map.areas.empty() && map.area_of(face) != *area) {
      area = &map.area_of(face);
      text += area_statements(*area);
    }
    text += 'f';
    // Swapping two axes is a mirror, so the corners must run the other way to face up.
    for (size_t i = 0; i < face.sides.size(); ++i) {
      text += fmt::format(" {}", face.sides[y_is_up ? face.sides.size() - 1 - i : i].vertex + 1);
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
