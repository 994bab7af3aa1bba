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

Outline ellipse(double width, double height) {
  constexpr int kSides = 128;
  Outline outline{.closed = width != 0 && height != 0};
  for (int side = 0; side < kSides; ++side) {
    const double angle = 2 * std::numbers::pi * side / kSides;
    outline.points.push_back(
        {width * (1 + std::cos(angle)) / 2, height * (1 + std::sin(angle)) / 2});
  }
  return outline;
}

Outline local_outline(const Object& object) {
  if (const Node* shape = object.having("polygon").find("polygon")) return {read_points(*shape)};
  if (const Node* shape = object.having("polyline").find("polyline")) {
    return {read_points(*shape), false};
  }
  const double width = object.real("width");
  const double height = object.real("height");
  return object.having("ellipse").flag("ellipse") ? ellipse(width, height)
                                                  : rectangle(0, 0, width, height);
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

void add_properties(std::span<const Node> list, Properties& properties, const std::string& prefix) {
  for (const Node& item : list) {
    const bool is_record = item.name.empty() || (item.name == "property" && !item.children.empty());
    const std::string name = prefix + (is_record ? item.text("name") : item.name);
    const Node& holder = is_record && item.find("value") != nullptr ? item.at("value") : item;
    const bool is_xml_record = is_record && &holder == &item;
    const std::span<const Node> members = is_xml_record ? item.list("properties") : holder.children;
    if (members.empty()) properties[name] = holder.value;
    if (item.text("type") != "list") add_properties(members, properties, name + '.');
  }
}

void add_properties(const Node& owner, Properties& properties) {
  // In JSON a layer's type is its kind, not its class.
  const bool is_layer = is_one_of(owner.text("type"), {"tilelayer", "objectgroup", "group"});
  const std::string type =
      owner.text(is_layer || owner.find("class") != nullptr ? "class" : "type");
  if (!type.empty()) properties["type"] = type;
  add_properties(owner.list("properties"), properties);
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

void place_on_screen(const Object& object, const Projection& projection, Outline& outline) {
  const Point position = projection.object_to_screen({object.real("x"), object.real("y")});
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
