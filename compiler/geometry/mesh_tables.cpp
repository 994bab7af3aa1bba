#include "compiler/geometry/mesh_tables.hpp"

#include <fmt/core.h>

#include "compiler/base/disjoint_sets.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/mesh/cones.hpp"
#include "runtime/mesh/link_ends.hpp"

namespace pf::compiler {
namespace {

constexpr uint32_t kUnseen = UINT32_MAX;

struct FaceOrder {
  struct Place {
    uint32_t face;  // In the map.
    uint32_t component;
    uint32_t pocket_end = 0;
  };
  std::vector<Place> places;
  std::vector<uint32_t> place_of;
};

// Depth first, so that what hangs from a cut vertex of the face graph is one range (Hopcroft and
// Tarjan, "Efficient algorithms for graph manipulation", 1973).
FaceOrder order_faces(const MeshMap& map) {
  struct Frame {
    uint32_t place, side, lowest;
  };
  FaceOrder order{.place_of = std::vector(map.faces.size(), kUnseen)};
  std::vector<Frame> stack;
  uint32_t component = 0;
  const auto enter = [&](uint32_t face) {
    const uint32_t place = order.place_of[face] = static_cast<uint32_t>(order.places.size());
    order.places.push_back({face, component});
    stack.push_back({place, 0, place});
  };
  for (uint32_t root = 0; root < map.faces.size(); ++root) {
    if (order.place_of[root] != kUnseen) continue;
    for (enter(root); !stack.empty();) {
      const Frame top = stack.back();
      const auto& sides = map.faces[order.places[top.place].face].sides;
      if (top.side == sides.size()) {
        stack.pop_back();
        if (stack.empty()) break;
        if (top.lowest >= stack.back().place) {
          order.places[top.place].pocket_end = static_cast<uint32_t>(order.places.size());
        }
        stack.back().lowest = std::min(stack.back().lowest, top.lowest);
      } else if (const uint32_t beyond = sides[stack.back().side++].neighbour;
                 beyond != MeshMap::kWall) {
        stack.back().lowest = std::min(top.lowest, order.place_of[beyond]);
        if (order.place_of[beyond] == kUnseen) enter(beyond);
      }
    }
    ++component;
  }
  return order;
}

struct CellUse {
  uint32_t cell;
  uint32_t face;
};

// Gives up, with nothing, once there are more than `most`.
std::vector<CellUse> cells_touched(const rt::MeshView& mesh, size_t most) {
  const rt::FaceGrid& grid = mesh.grid;
  std::vector<CellUse> uses;
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    const auto edges = mesh.edges_of(face);
    const auto [low, high] = std::ranges::minmax(edges, {}, [](auto edge) { return edge.from.y; });
    for (int64_t row = low.from.y >> grid.shift; row <= high.from.y >> grid.shift; ++row) {
      double left = mesh.extent.x;
      double right = 0;
      for (const rt::MeshEdge& edge : edges) {
        const auto span = span_in_band(real(edge.from), real(mesh.end_of(edge)),
                                       static_cast<double>(row << grid.shift),
                                       static_cast<double>((row + 1) << grid.shift));
        if (!span) continue;
        left = std::min(left, span->first);
        right = std::max(right, span->second);
      }
      const int64_t last = std::min<int64_t>(std::llround(right), mesh.extent.x) >> grid.shift;
      for (int64_t column = static_cast<int64_t>(left) >> grid.shift; column <= last; ++column) {
        uses.push_back({static_cast<uint32_t>(row * grid.columns + column), face});
      }
    }
    if (uses.size() > most) return {};
  }
  return uses;
}

// Sets the shape of the mesh's grid and returns its lists.
Lists<uint32_t> build_face_grid(rt::MeshView& mesh) {
  constexpr size_t kCellsPerFace = 6;
  constexpr size_t kUsesPerFace = 32;
  rt::FaceGrid& grid = mesh.grid;
  std::vector<CellUse> uses;
  for (uint32_t shift = 0; uses.empty(); ++shift) {
    grid = rt::FaceGrid::over(mesh.extent, shift);
    if (uint64_t{grid.columns} * grid.rows > kCellsPerFace * mesh.face_count()) continue;
    uses = cells_touched(mesh, kUsesPerFace * mesh.face_count());
  }
  // Point location stops at the first hit, so the likeliest face goes first.
  const auto holds_centre = [&](CellUse use) {
    const auto middle = [&](uint32_t index, int32_t most) {
      return static_cast<int32_t>(
          std::min<int64_t>((2 * int64_t{index} + 1) << grid.shift >> 1, most));
    };
    const MeshPoint centre{middle(use.cell % grid.columns, mesh.extent.x),
                           middle(use.cell / grid.columns, mesh.extent.y)};
    return depth_in(mesh, use.face, centre) >= 0;
  };
  std::vector<CellUse> ordered;
  std::vector<CellUse> others;
  for (const CellUse use : uses) (holds_centre(use) ? ordered : others).push_back(use);
  ordered.insert(ordered.end(), others.begin(), others.end());
  return group_into_lists(
      size_t{grid.columns} * grid.rows, ordered, [](CellUse use) { return use.cell; },
      [](CellUse use) { return use.face; });
}

}  // namespace

MeshTables::MeshTables(const MeshMap& map, const rt::MeshView* surface) {
  if (map.faces.empty()) throw Error("the mesh has no walkable face");
  view_.lattice = lattice_of(map);
  view_.extent = {map.least_width, map.least_depth};
  add_faces(map);
  if (surface != nullptr) {
    cover_ = cover_surface(view_, *surface);
    view_.surface = {surface, cover_.faces.first, cover_.faces.items, cover_.walls};
  }
  number_vertices(map);
  grid_ = build_face_grid(view_);
  view_.grid.first = grid_.first;
  view_.grid.faces = grid_.items;
  add_links(map);
  number_islands();
}

void MeshTables::add_faces(const MeshMap& map) {
  const FaceOrder order = order_faces(map);
  for (const FaceOrder::Place& place : order.places) {
    const MeshMap::Face& face = map.faces[place.face];
    const auto first = static_cast<uint32_t>(edges_.size());
    for (const MeshMap::Side& side : face.sides) {
      const MeshPoint at = point_of(map.vertices[side.vertex]);
      edges_.push_back({at, side.vertex, static_cast<uint32_t>(edges_.size()) + 1, side.neighbour,
                        static_cast<uint32_t>(faces_.size())});
      view_.extent = {std::max(view_.extent.x, at.x), std::max(view_.extent.y, at.y)};
    }
    edges_.back().next = first;
    places_in_map_.push_back(place.face);
    faces_.push_back({first, 0, place.component, 0, face.source});
  }
  faces_.push_back({static_cast<uint32_t>(edges_.size())});
  view_.edges = edges_;
  view_.faces = faces_;
  for (rt::MeshEdge& edge : edges_) {
    edge.beyond = edge.twin == MeshMap::kWall ? rt::kNoFace : order.place_of[edge.twin];
    edge.pocket_rest = UINT32_MAX;
    if (edge.beyond == rt::kNoFace) continue;
    const uint32_t pocket_end = order.places[edge.beyond].pocket_end;
    if (pocket_end != 0 && edge.face < edge.beyond) edge.pocket_rest = pocket_end - edge.beyond - 1;
    const auto beyond = view_.edges_of(edge.beyond);
    const auto twin = std::ranges::find(beyond, view_.end_of(edge), &rt::MeshEdge::from);
    edge.twin = static_cast<uint32_t>(std::to_address(twin) - edges_.data());
  }
}

// Each fan of faces gets a vertex of its own, so that no path squeezes between touching obstacles.
void MeshTables::number_vertices(const MeshMap& map) {
  std::vector<Vertex> names(edges_.size(), kNoVertex);
  const auto name_fan = [&](uint32_t edge) {
    for_each_edge_around(view_, edge, [&](uint32_t turned) { names[turned] = view_.vertex_count; });
    heights_.push_back(map.vertices[edges_[edge].vertex].height);
    ++view_.vertex_count;
  };
  for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
    if (edges_[edge].twin != rt::kNoEdge) continue;
    if (const auto corner = corner_at(view_, edge)) {
      corners_.push_back(*corner);
      name_fan(edge);
    }
  }
  view_.vertex_count += static_cast<uint32_t>(2 * map.links.size());
  heights_.resize(view_.vertex_count);
  bool has_steps = false;
  for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
    if (names[edge] == kNoVertex) name_fan(edge);
    edge_heights_.push_back(map.vertices[edges_[edge].vertex].height);
    has_steps = has_steps || edge_heights_.back() != heights_[names[edge]];
    edges_[edge].vertex = names[edge];
  }
  if (map.has_heights) view_.heights = heights_;
  if (map.has_heights && has_steps) view_.edge_heights = edge_heights_;
}

void MeshTables::add_links(const MeshMap& map) {
  std::vector<std::pair<uint32_t, Vertex>> ends;
  const auto add_end = [&](const MeshMap::Link& link, const pf_position& position) {
    const rt::MeshSpots spots = rt::locate(view_, position);
    if (spots.empty()) {
      throw Error(fmt::format("link {} has an end at {},{}, which is not walkable; move it",
                              link.id, position.x, position.y));
    }
    ends.emplace_back(spots.front().face, corners_.size());
    heights_[corners_.size()] = height_at(view_, spots.front());
    corners_.push_back({spots.front().at});
    return spots.front().face;
  };
  for (const MeshMap::Link& link : map.links) {
    const std::optional<Cost> cost = link_cost(view_.lattice, link.cost);
    if (!cost) {
      throw Error(fmt::format("link {} costs {}; on this mesh it must cost from 0 to {}", link.id,
                              link.cost, rt::kMaxMeshLinkCost / view_.lattice.cost_scale()));
    }
    links_.push_back({*cost,
                      link.id,
                      link.two_way ? 1U : 0U,
                      {add_end(link, link.from), add_end(link, link.to)}});
  }
  Lists<Vertex> by_face = group_into_lists(
      view_.face_count(), ends, [](auto end) { return end.first; },
      [](auto end) { return end.second; });
  for (size_t face = 0; face < faces_.size(); ++face)
    faces_[face].first_link_end = by_face.first[face];
  for (rt::MeshEdge& edge : edges_) {
    if (edge.pocket_rest == UINT32_MAX) continue;
    const bool has_link =
        by_face.first[edge.beyond + edge.pocket_rest + 1] != by_face.first[edge.beyond];
    if (has_link) edge.pocket_rest = UINT32_MAX;
  }
  link_ends_ = std::move(by_face.items);
  view_.corners = corners_;
  view_.links = links_;
  view_.link_ends = link_ends_;
}

void MeshTables::number_islands() {
  DisjointSets islands(view_.face_count());
  for (const rt::MeshLinkRecord& link : links_) {
    islands.join(faces_[link.face[0]].component, faces_[link.face[1]].component);
  }
  for (rt::MeshFace& face : faces_) face.island = islands.find(face.component);
}

}  // namespace pf::compiler
