// Each wall casts a margin over the faces that can be reached from it within that margin, and each
// face is clipped by its own margins. Floors above and below never meet.
#include "compiler/geometry/shrink.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "compiler/base/disjoint_sets.hpp"
#include "compiler/base/node_heap.hpp"
#include "compiler/geometry/assemble.hpp"
#include "compiler/geometry/clip.hpp"
#include "compiler/geometry/mesh_tables.hpp"
#include "runtime/mesh/link_ends.hpp"
#include "runtime/mesh/margin.hpp"

namespace pf::compiler {
namespace {

// Neighbours round the point where a margin crosses their edge each in its own way.
constexpr double kWeldSteps = 16;
constexpr double kSinkSteps = 4;

std::vector<std::vector<Outline>> margins_by_face(const rt::MeshView& mesh, double radius) {
  std::vector<std::vector<Outline>> margins(mesh.face_count());
  rt::MarginFaces covered;
  require_memory(covered.allocate({}, mesh.face_count()));
  for (uint32_t wall = 0; wall < mesh.edges.size(); ++wall) {
    if (mesh.edges[wall].twin != rt::kNoEdge) continue;
    rt::Margin margin(mesh, wall, radius);
    for (const uint32_t face : covered.find(mesh, wall, radius)) {
      margins[face].emplace_back(margin.outline().begin(), margin.outline().end());
    }
  }
  return margins;
}

// Every edge that could be crossed must be joined again, whatever its step.
double highest_step(const rt::MeshView& mesh) {
  double highest = 0;
  for (const rt::MeshEdge& edge : mesh.edges) {
    if (edge.twin == rt::kNoEdge) continue;
    const rt::MeshEdge& beyond = mesh.edges[mesh.edges[edge.twin].next];
    highest = std::max(highest, std::abs(mesh.height_of(edge) - mesh.height_of(beyond)));
  }
  return highest;
}

// A straight margin is cut wherever it passes from face to face, and rounding leaves half of those
// cuts standing proud, where paths would bend. Sinking them into the wall clears the way.
void sink_cuts(MeshMap& map) {
  // The vertices at the top and foot of a step must move together.
  DisjointSets places(map.vertices.size());
  for (const MeshMap::Face& face : map.faces) {
    for (const MeshMap::Side& side : face.sides) {
      if (side.neighbour == MeshMap::kWall) continue;
      for (const MeshMap::Side& other : map.faces[side.neighbour].sides) {
        if (point_of(map.vertices[other.vertex]) == point_of(map.vertices[side.vertex])) {
          places.join(side.vertex, other.vertex);
        }
      }
    }
  }
  struct Place {
    std::vector<uint32_t> vertices, faces;
    std::vector<MeshPoint> walls_to, walls_from;
  };
  std::vector<Place> around(map.vertices.size());
  for (uint32_t face = 0; face < map.faces.size(); ++face) {
    const auto& sides = map.faces[face].sides;
    for (size_t i = 0; i < sides.size(); ++i) {
      const uint32_t end = end_of(map.faces[face], i);
      Place& start = around[places.find(sides[i].vertex)];
      start.vertices.push_back(sides[i].vertex);
      start.faces.push_back(face);
      if (sides[i].neighbour != MeshMap::kWall) continue;
      start.walls_to.push_back(point_of(map.vertices[end]));
      around[places.find(end)].walls_from.push_back(point_of(map.vertices[sides[i].vertex]));
    }
  }
  for (const Place& place : around) {
    if (place.walls_to.size() != 1 || place.walls_from.size() != 1) continue;
    const MeshPoint at = point_of(map.vertices[place.vertices[0]]);
    const MeshPoint from = place.walls_from[0];
    const MeshPoint to = place.walls_to[0];
    if (distance_to_segment(real(from), real(to), real(at)) > 2) continue;
    const auto move_to = [&](MeshPoint point) {
      for (const uint32_t vertex : place.vertices) {
        map.vertices[vertex] = {point.x, point.y, map.vertices[vertex].height};
      }
    };
    move_to(rounded(real(at) - to_the_left(to - from) * kSinkSteps));
    const bool stays_convex = std::ranges::all_of(
        place.faces, [&](uint32_t face) { return is_convex(outline_of(map, map.faces[face])); });
    if (!stays_convex) move_to(at);
  }
}

void move_links(const MeshMap& map, const rt::MeshView& whole, double radius, MeshMap& shrunk) {
  if (map.links.empty()) return;
  const MeshTables tables(shrunk);
  for (const MeshMap::Link& link : map.links) {
    const auto from = moved_link_end(whole, tables.view(), link.from, 2 * radius);
    const auto to = moved_link_end(whole, tables.view(), link.to, 2 * radius);
    if (from && to) {
      shrunk.links.push_back({position_of(tables.view(), *from), position_of(tables.view(), *to),
                              link.cost, link.id, link.two_way});
    } else {
      const pf_position& end = from ? link.to : link.from;
      shrunk.notes.push_back(
          fmt::format("warning: link {} is left out, since a radius of {} has no room near {},{}",
                      link.id, radius, end.x, end.y));
    }
  }
}

}  // namespace

MeshMap shrink_mesh(const MeshMap& map, double radius) {
  if (!(radius >= 0)) throw Error(fmt::format("the radius is {}; it must not be negative", radius));
  const double steps = (radius - map.clearance) * map.steps_per_unit;
  if (steps < rt::kLeastRadiusSteps) {
    if (map.clearance == 0 || map.links.empty()) return map;
    // The ends of links were placed on the level's floors, which reach further than this ground.
    MeshMap linked = without_links(map);
    const MeshTables tables(linked);
    move_links(map, tables.view(), map.clearance, linked);
    return linked;
  }
  const Error too_large(
      fmt::format("no ground is left for a radius of {}; use a smaller one", radius));
  if (2 * steps > rt::kLatticeSide) throw Error(too_large);

  const MeshTables tables(without_links(map));
  const rt::MeshView& mesh = tables.view();
  const std::vector<std::vector<Outline>> margins = margins_by_face(mesh, steps);
  std::vector<std::vector<Outline>> remains(mesh.face_count());
  tbb::parallel_for(0U, mesh.face_count(),
                    [&](uint32_t face) { remains[face] = remains_of(mesh, face, margins[face]); });

  MeshMap loose = without_links(map);
  loose.vertices.clear();
  loose.faces.clear();
  // A point in a margin is blocked, on whichever side of the map it is, and not out of bounds.
  loose.least_width = mesh.extent.x;
  loose.least_depth = mesh.extent.y;
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    add_loose_parts(loose, mesh, face, remains[face]);
  }
  // On a steep face, rounding a cut to the lattice changes its height too.
  const double climb = map.has_heights ? highest_step(mesh) + radius / 16 : 0;
  MeshMap shrunk = assemble_mesh(std::move(loose), {kWeldSteps, climb});
  if (shrunk.faces.empty()) throw Error(too_large);
  sink_cuts(shrunk);
  move_links(map, mesh, radius, shrunk);
  return shrunk;
}

}  // namespace pf::compiler
