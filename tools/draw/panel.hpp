#pragma once

#include "tools/analysis/state_space.hpp"
#include "tools/draw/cell_shapes.hpp"
#include "tools/draw/floors.hpp"
#include "tools/draw/legend.hpp"

namespace pf::compiler {

/// One drawing of a map within a picture. It takes points as the runtime holds them: as cells, as a
/// graph's coordinates, or on a mesh's lattice.
class Panel {
 public:
  /// The map's longer side takes up to `side` pixels. Throws for a graph without coordinates.
  Panel(const AgentMap& agent_map, const StateSpace& states, int32_t side, const Floors& floors,
        uint32_t floor);

  const AgentMap& map;
  const StateSpace& space;
  Legend legend;

  RealPoint size() const { return extent_ * scale_; }
  /// Pixels between neighbouring states, roughly.
  double spacing() const { return spacing_; }

  bool has_other_floors() const { return floors_.count > 1; }
  /// False for a face of another floor, which has a panel of its own.
  bool shows(Vertex state) const {
    return !has_other_floors() || floors_.floor_of[state] == floor_;
  }
  /// The same, for a vertex of the graph that the indexes are built on.
  bool shows_vertex(Vertex vertex) const;

  RealPoint cell_point(rt::Cell cell) const { return CellShapes(map.grid()).centre(cell); }
  RealPoint state_point(Vertex state) const;
  /// The place of a vertex of the graph that the indexes are built on.
  RealPoint vertex_point(Vertex vertex) const;
  /// The place of a point as queries give it.
  RealPoint query_point(pf_position position) const;

  /// Colours a cell, a node or a face. Lines and dots go on top of all these.
  void fill(Vertex state, Color color) { fills_[state] = color; }
  void line(RealPoint from, RealPoint to, double width, Color color) {
    strokes_.push_back({from, to, width, color});
  }
  void dot(RealPoint at, double width, Color color) { line(at, at, width, color); }
  /// Gives a convex part of a mesh's face a colour of its own.
  void fill_part(std::vector<RealPoint> points, Color color) {
    parts_.push_back({std::move(points), color});
  }

  /// Adds the map, without its legend.
  void draw(Picture& picture, RealPoint corner) const;

 private:
  void find_bounds();
  RealPoint pixel(RealPoint point, RealPoint corner) const;
  void draw_grid(Picture& picture, RealPoint corner) const;
  void draw_graph(Picture& picture, RealPoint corner) const;
  void draw_mesh(Picture& picture, RealPoint corner) const;

  const Floors& floors_;
  uint32_t floor_;
  std::vector<bool> shown_vertices_;
  RealPoint least_{};
  RealPoint extent_{};
  double scale_ = 1;
  double spacing_ = 1;
  std::vector<Color> fills_;
  std::vector<Picture::Polygon> parts_;
  std::vector<Picture::Line> strokes_;
};

}  // namespace pf::compiler
