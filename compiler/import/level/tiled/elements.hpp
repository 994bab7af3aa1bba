// Reads the parts that Tiled's XML, its JSON and the JSON before version 1.2 each spell
// differently.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/import/level/document.hpp"
#include "compiler/import/level/staggered_shapes.hpp"

namespace pf::compiler::tiled {

/// The elements called `name` in XML; in JSON, the items of the array called `name` plus `s`.
std::vector<const Node*> each(const Node& owner, std::string_view name);

/// An object, with the template that fills in what it leaves unsaid.
struct Object {
  const Node& own;
  const Node* from_template = nullptr;

  /// The node that states a field. Tiled takes an empty name, or a gid or size of zero, as unsaid.
  const Node& having(std::string_view field) const;
  /// The node that states the shape. An instance's shape replaces its template's, of any kind.
  const Node& having_shape() const;
  double real(std::string_view field) const { return having(field).real(field); }
};

/// How a map, or a tile's collision editor, lays out its cells on the screen.
struct Projection {
  using Point = Outline::Point;

  bool is_isometric = false;
  double tile_width = 1;
  double tile_height = 1;
  /// If set, `screen_to_cell` does not apply.
  std::optional<StaggeredLayout> staggered;

  /// These keep the top corner of cell (0, 0) at zero.
  Point object_to_screen(Point point) const;
  Point screen_to_cell(Point point) const;
  Point cell_to_screen(Point cell) const;
};

/// Turns an outline that is drawn about zero by the object's rotation, and moves it to the object.
void place_on_screen(const Object& object, const Projection& projection, Outline& outline);
/// Where an object that is not a tile lies on the screen.
Outline screen_outline(const Object& object, const Projection& projection);

}  // namespace pf::compiler::tiled
