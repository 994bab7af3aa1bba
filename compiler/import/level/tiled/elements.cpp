#include "compiler/import/level/tiled/elements.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

namespace pf::compiler::tiled {
namespace {

using Point = Outline::Point;

std::vector<Point> read_points(const Node& shape) {
  std::vector<Point> points;
  const Node* text = shape.find("points");
  if (text == nullptr) {
    for (const Node& point : shape.children) points.push_back({point.real("x"), point.real("y")});
    return points;
  }
  std::istringstream words(text->value);
  for (std::string word; words >> word;) {
    const size_t comma = word.find(',');
    if (comma == std::string::npos) text->fail("points must be pairs such as 16,32");
    points.push_back(
        {text->parse_real(word.substr(0, comma)), text->parse_real(word.substr(comma + 1))});
  }
  return points;
}

/// A rectangle whose corners are quarters of an ellipse with these radii.
Outline rounded(Point size, Point radii) {
  constexpr int kSidesOfCorner = 32;
  Outline outline{.closed = size.x != 0 && size.y != 0};
  for (int corner = 0; corner < 4; ++corner) {
    const Point center{corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                       corner < 2 ? size.y - radii.y : radii.y};
    for (int side = 0; side <= kSidesOfCorner; ++side) {
      const double angle = std::numbers::pi / 2 * (corner + side / double{kSidesOfCorner});
      outline.points.push_back(
          {center.x + radii.x * std::cos(angle), center.y + radii.y * std::sin(angle)});
    }
  }
  return outline;
}

Outline local_outline(const Object& object) {
  const Node& shape = object.having_shape();
  if (const Node* polygon = shape.find("polygon")) return {read_points(*polygon)};
  if (const Node* polyline = shape.find("polyline")) return {read_points(*polyline), false};
  if (shape.flag("point")) return rectangle(0, 0, 0, 0);
  const Point size{object.real("width"), object.real("height")};
  if (shape.flag("ellipse")) return rounded(size, {size.x / 2, size.y / 2});
  const double radius = std::min(size.x, size.y) / 2;
  return shape.flag("capsule") ? rounded(size, {radius, radius}) : rectangle(0, 0, size.x, size.y);
}

}  // namespace

std::vector<const Node*> each(const Node& owner, std::string_view name) {
  std::vector<const Node*> found;
  for (const Node& item : owner.list(std::string(name) + 's')) found.push_back(&item);
  for (const Node& child : owner.children) {
    if (child.name == name) found.push_back(&child);
  }
  return found;
}

const Node& Object::having(std::string_view field) const {
  if (from_template == nullptr) return own;
  const bool is_zero = (field == "gid" && own.text(field) == "0") ||
                       ((field == "width" || field == "height") && own.real(field) == 0);
  return is_zero || own.text(field).empty() ? *from_template : own;
}

const Node& Object::having_shape() const {
  constexpr std::string_view kShapes[] = {"polygon", "polyline", "ellipse",
                                          "capsule", "point",    "text"};
  const bool has_own = std::ranges::any_of(kShapes, [&](auto shape) { return own.flag(shape); });
  return has_own || from_template == nullptr ? own : *from_template;
}

Point Projection::object_to_screen(Point point) const {
  if (!is_isometric) return point;
  return {(point.x - point.y) * tile_width / (2 * tile_height), (point.x + point.y) / 2};
}

Point Projection::screen_to_cell(Point point) const {
  const double across = point.x / tile_width;
  const double down = point.y / tile_height;
  return is_isometric ? Point{down + across, down - across} : Point{across, down};
}

Point Projection::cell_to_screen(Point cell) const {
  return object_to_screen(
      {cell.x * (is_isometric ? tile_height : tile_width), cell.y * tile_height});
}

void place_on_screen(const Object& object, const Projection& projection, Outline& outline) {
  const Point position = projection.object_to_screen({object.own.real("x"), object.own.real("y")});
  const double angle = object.real("rotation") * std::numbers::pi / 180;
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  for (Point& point : outline.points) {
    point = {position.x + point.x * cosine - point.y * sine,
             position.y + point.x * sine + point.y * cosine};
  }
}

Outline screen_outline(const Object& object, const Projection& projection) {
  Outline outline = local_outline(object);
  for (Point& point : outline.points) point = projection.object_to_screen(point);
  place_on_screen(object, projection, outline);
  return outline;
}

}  // namespace pf::compiler::tiled
