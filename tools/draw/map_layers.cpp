#include <fmt/format.h>

#include <map>

#include "compiler/lower/grid/links.hpp"
#include "tools/draw/layers.hpp"
#include "tools/draw/palette.hpp"

namespace pf::compiler {
namespace {

using Mark = Legend::Mark;

constexpr size_t kMostKeys = 6;

}  // namespace

void draw_terrain(Panel& panel, const DrawOptions& /*options*/) {
  require(panel.map.kind() == PF_GRID, Layer::kTerrain, "is for grids");
  const rt::Terrain* terrain = panel.map.grid().terrain;
  if (terrain == nullptr) return;
  std::set<rt::Terrain> kinds;
  for (const Vertex state : panel.space.states()) {
    if (terrain[state] != rt::kPlain) kinds.insert(terrain[state]);
  }
  if (kinds.empty()) return;
  const double least = *kinds.begin();
  const double most = *kinds.rbegin();
  // A few kinds are told apart best when their colours are evenly spaced.
  const auto color_of = [&](rt::Terrain kind) {
    if (kinds.size() > kMostKeys) return heat((kind - least) / (most - least));
    return heat(static_cast<double>(std::distance(kinds.begin(), kinds.find(kind)) + 1) /
                static_cast<double>(kinds.size() + 1));
  };
  for (const Vertex state : panel.space.states()) {
    if (terrain[state] != rt::kPlain) panel.fill(state, color_of(terrain[state]));
  }
  if (kinds.size() > kMostKeys) return panel.legend.add_scale("cost", least / 100, most / 100);
  for (const rt::Terrain kind : kinds)
    panel.legend.add(Mark::kArea, color_of(kind), fmt::format("cost {}", kind / 100.0));
}

void draw_islands(Panel& panel, const DrawOptions& /*options*/) {
  const StateSpace& space = panel.space;
  std::map<uint32_t, size_t> sizes;
  for (const Vertex state : space.states()) ++sizes[space.island(state)];
  std::vector<std::pair<uint32_t, size_t>> islands(sizes.begin(), sizes.end());
  std::ranges::stable_sort(islands, std::greater{}, &std::pair<uint32_t, size_t>::second);

  const char* unit = std::array{"cells", "nodes", "faces"}[panel.map.kind()];
  std::map<uint32_t, Color> colors;
  for (const auto& [island, size] : islands) {
    // The largest is pale, so that the places which cannot be reached from it stand out.
    const Color color = colors.empty() ? mixed(distinct(0), kGround, 0.65)
                                       : distinct(1 + (colors.size() - 1) % (kDistinctColors - 2));
    if (colors.size() < kMostKeys) {
      panel.legend.add(Mark::kArea, color, fmt::format("{} {}", size, unit));
    } else if (colors.size() == kMostKeys) {
      panel.legend.add(Mark::kArea, color, fmt::format("{} more", islands.size() - kMostKeys));
    }
    colors[island] = color;
  }
  for (const Vertex state : space.states()) panel.fill(state, colors[space.island(state)]);
}

void draw_faces(Panel& panel, const DrawOptions& /*options*/) {
  require(panel.map.kind() == PF_MESH, Layer::kMesh, "is for meshes and polygon maps");
  const rt::MeshView& mesh = panel.map.mesh();
  constexpr Color kSeam = rgb(0x8FB4D9);
  for (const bool walls : {false, true}) {
    for (uint32_t index = 0; index < mesh.edges.size(); ++index) {
      const rt::MeshEdge& edge = mesh.edges[index];
      if (walls != (edge.twin == rt::kNoEdge) || (edge.twin < index && panel.shows(edge.beyond)) ||
          !panel.shows(edge.face))
        continue;
      panel.line(real(edge.from), real(mesh.end_of(edge)), 0.8, walls ? kWall : kSeam);
    }
  }
  panel.legend.add(
      Mark::kLine, kSeam,
      fmt::format("{} faces", std::ranges::count_if(panel.space.states(), [&](Vertex face) {
                    return panel.shows(face);
                  })));
}

void draw_barriers(Panel& panel) {
  if (panel.map.kind() != PF_GRID || panel.map.grid().barriers == nullptr) return;
  const rt::GridView& grid = panel.map.grid();
  const CellShapes shapes(grid);
  const double width = std::clamp(panel.spacing() / 6, 1.0, 5.0);
  const std::array colors{distinct(3), kWall};
  std::array<bool, 2> drawn{};
  for (uint32_t number = 0; number < grid.cell_count(); ++number) {
    const rt::Cell cell = grid.cell_at(number);
    rt::for_each_direction(grid.barriers[number], [&](rt::Direction way) {
      const bool is_wall = (grid.barriers_at(moved(cell, way)) & bit_of(reversed(way))) != 0;
      const auto [from, to] = shapes.side(cell, way);
      const RealPoint inwards = (shapes.centre(cell) - (from + to) * 0.5) * (is_wall ? 0 : 0.25);
      panel.line(from + inwards, to + inwards, width, colors[is_wall]);
      drawn[is_wall] = true;
    });
  }
  if (drawn[1]) panel.legend.add(Mark::kLine, colors[1], "thin wall");
  if (drawn[0]) panel.legend.add(Mark::kLine, colors[0], "no entry by this side");
}

void draw_links(Panel& panel) {
  std::vector<std::pair<RealPoint, RealPoint>> jumps;
  if (panel.map.kind() == PF_GRID) {
    for (const rt::GridLink& link : usable_links(panel.map.grid()))
      jumps.emplace_back(panel.cell_point(link.from), panel.cell_point(link.to));
  } else if (panel.map.kind() == PF_MESH) {
    const rt::MeshView& mesh = panel.map.mesh();
    for (Vertex end = mesh.first_link_end(); end < mesh.corners.size(); ++end) {
      if (mesh.can_jump_from(end) &&
          (panel.shows_vertex(end) || panel.shows_vertex(mesh.other_end(end))))
        jumps.emplace_back(panel.vertex_point(end), panel.vertex_point(mesh.other_end(end)));
    }
  }
  const Color color = distinct(6);
  for (const auto& [from, to] : jumps) {
    panel.line(from, to, 1.2, color);
    panel.dot(to, 6, color);
  }
  if (!jumps.empty()) panel.legend.add(Mark::kDot, color, "where a link leads");
}

}  // namespace pf::compiler
