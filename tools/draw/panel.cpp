#include "tools/draw/panel.hpp"

#include "pf/compiler/error.hpp"
#include "tools/draw/palette.hpp"

namespace pf::compiler {

Panel::Panel(const AgentMap& agent_map, const StateSpace& states, int32_t side,
             const Floors& floors, uint32_t floor)
    : map(agent_map), space(states), floors_(floors), floor_(floor) {
  find_bounds();
  scale_ = side / std::max(extent_.x, extent_.y);
  const bool is_grid = map.kind() == PF_GRID;
  if (is_grid && scale_ > 1) scale_ = std::floor(scale_);
  spacing_ =
      is_grid ? scale_ : std::sqrt(size().x * size().y / static_cast<double>(space.bound() + 1));
  fills_.assign(is_grid ? map.grid().cell_count() : space.bound(), kWall);
  if (map.kind() == PF_GRAPH) {
    legend.add(Legend::Mark::kDot, kWall, "node");
    legend.add(Legend::Mark::kLine, kFaintInk, "arc");
    return;
  }
  for (const Vertex state : space.states()) fill(state, kGround);
  legend.add(Legend::Mark::kArea, kGround, "open");
  legend.add(Legend::Mark::kArea, kWall, "blocked");
  if (!has_other_floors()) return;
  legend.add(Legend::Mark::kArea, kOtherFloor, "other floors");
  const rt::MeshView& mesh = map.mesh();
  shown_vertices_.resize(mesh.corners.size());
  for (const rt::MeshEdge& edge : mesh.edges) {
    if (edge.vertex < mesh.first_link_end() && shows(edge.face))
      shown_vertices_[edge.vertex] = true;
  }
  for (Vertex end = 0; end < 2 * mesh.links.size(); ++end) {
    shown_vertices_[mesh.first_link_end() + end] = shows(mesh.links[end / 2].face[end % 2]);
  }
}

void Panel::find_bounds() {
  if (map.kind() != PF_GRAPH) {
    extent_ = map.kind() == PF_GRID ? CellShapes(map.grid()).extent()
                                    : real(map.mesh().extent + rt::MeshPoint{1, 1});
    return;
  }
  const std::span<const rt::Coordinate> points = map.graph().coordinates.points;
  if (points.empty())
    throw Error("a graph needs coordinates to be drawn; give --coordinates FILE.co");
  const auto [left, right] = std::ranges::minmax(points, {}, &rt::Coordinate::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &rt::Coordinate::y);
  least_ = real(rt::MeshPoint{left.x, bottom.y});
  extent_ = real(rt::MeshPoint{right.x, top.y}) - least_;
  const double margin = std::max({extent_.x, extent_.y, 1.0}) / 50;
  least_ = least_ - RealPoint{margin, margin};
  extent_ = extent_ + RealPoint{margin, margin} * 2;
}

RealPoint Panel::state_point(Vertex state) const {
  if (map.kind() == PF_MESH) return face_centre(map.mesh(), state);
  return query_point(space.centre(state));
}

RealPoint Panel::vertex_point(Vertex vertex) const {
  if (map.kind() == PF_GRID) return cell_point(map.grid_agent().subgoals.cells[vertex]);
  return map.kind() == PF_MESH ? real(map.mesh().corners[vertex].at) : state_point(vertex);
}

bool Panel::shows_vertex(Vertex vertex) const {
  return !has_other_floors() || shown_vertices_[vertex];
}

RealPoint Panel::query_point(pf_position position) const {
  if (map.kind() == PF_MESH) return map.mesh().lattice.to_steps(position);
  if (map.kind() == PF_GRID) {
    const rt::Cell origin = map.grid_agent().grid.origin;
    const auto whole = [](double at) { return static_cast<int32_t>(std::clamp(at, -1e6, 1e6)); };
    return cell_point({whole(position.x - origin.x), whole(position.y - origin.y)});
  }
  const rt::BakedGraph& graph = map.graph();
  const rt::Coordinate at =
      graph.coordinates.points[static_cast<Vertex>(position.x) - graph.first_node];
  return real(rt::MeshPoint{at.x, at.y});
}

// y grows downwards on a grid, and upwards elsewhere.
RealPoint Panel::pixel(RealPoint point, RealPoint corner) const {
  RealPoint within = point - least_;
  if (map.kind() != PF_GRID) within.y = extent_.y - within.y;
  return corner + within * scale_;
}

void Panel::draw_grid(Picture& picture, RealPoint corner) const {
  constexpr double kLeastShapePixels = 5;
  const rt::GridView& grid = map.grid();
  const CellShapes shapes(grid);
  if (!is_staggered(grid.moves)) {
    picture.shapes.emplace_back(
        Picture::Image{corner, scale_, {grid.width(), grid.height(), fills_}});
  } else if (scale_ < kLeastShapePixels) {
    picture.shapes.emplace_back(Picture::Image{corner, 1, shapes.sample(fills_, scale_, kWall)});
  } else {
    for (uint32_t number = 0; number < grid.cell_count(); ++number) {
      const rt::Cell cell = grid.cell_at(number);
      Picture::Polygon polygon{shapes.outline(cell), fills_[number]};
      // A gap of a pixel shows the shapes of cells that have one colour.
      for (RealPoint& point : polygon.points)
        point = pixel(point + (shapes.centre(cell) - point) * (1 / scale_), corner);
      picture.shapes.emplace_back(std::move(polygon));
    }
  }
}

void Panel::draw_graph(Picture& picture, RealPoint corner) const {
  std::vector<Arc> arcs;
  for (const Vertex node : space.states()) {
    space.list_arcs(node, arcs);
    for (const Arc& arc : arcs) {
      if (arc.head < node && !map.directed()) continue;
      picture.add_line(pixel(state_point(node), corner), pixel(state_point(arc.head), corner), 1,
                       kFaintInk);
    }
  }
  for (const Vertex node : space.states()) {
    const RealPoint at = pixel(state_point(node), corner);
    picture.add_line(at, at, std::clamp(spacing_ / 3, 1.5, 8.0), fills_[node]);
  }
}

// The panel's own floor is drawn over the others. Where its faces overlap, the highest is seen.
void Panel::draw_mesh(Picture& picture, RealPoint corner) const {
  const auto add = [&](Picture::Polygon polygon) {
    for (RealPoint& point : polygon.points) point = pixel(point, corner);
    picture.shapes.emplace_back(std::move(polygon));
  };
  picture.add_box(corner, size(), kWall);
  std::vector<Vertex> faces = space.states();
  std::ranges::stable_sort(
      faces, {}, [&](Vertex face) { return std::pair(shows(face), space.centre(face).height); });
  for (const Vertex face : faces) {
    Picture::Polygon polygon{.color = shows(face) ? fills_[face] : kOtherFloor};
    for (const rt::MeshEdge& edge : map.mesh().edges_of(face))
      polygon.points.push_back(real(edge.from));
    add(std::move(polygon));
  }
  std::ranges::for_each(parts_, add);
}

void Panel::draw(Picture& picture, RealPoint corner) const {
  if (map.kind() == PF_GRID) {
    draw_grid(picture, corner);
  } else if (map.kind() == PF_GRAPH) {
    draw_graph(picture, corner);
  } else {
    draw_mesh(picture, corner);
  }
  for (const Picture::Line& line : strokes_)
    picture.add_line(pixel(line.from, corner), pixel(line.to, corner), line.width, line.color);
}

}  // namespace pf::compiler
