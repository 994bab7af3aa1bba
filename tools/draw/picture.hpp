#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "runtime/mesh/lattice.hpp"

namespace pf::compiler {

/// In a picture: pixels from the top left.
using rt::RealPoint;

struct Color {
  uint8_t red = 0, green = 0, blue = 0;

  friend bool operator==(Color, Color) = default;
};
constexpr Color rgb(uint32_t hex) {
  return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8),
          static_cast<uint8_t>(hex)};
}

struct Bitmap {
  int32_t width = 0;
  int32_t height = 0;
  std::vector<Color> pixels;  ///< Row by row.
};

/// Shapes in the order they are painted, over white.
struct Picture {
  struct Image {
    RealPoint corner;
    double scale;
    Bitmap bitmap;
  };
  struct Polygon {
    std::vector<RealPoint> points;  ///< Convex.
    Color color;
  };
  /// Has round ends, so one of no length is a dot.
  struct Line {
    RealPoint from, to;
    double width;
    Color color;
  };
  struct Text {
    RealPoint corner;  ///< Top left.
    std::string text;  ///< Any bytes.
    Color color;
  };
  static constexpr int32_t kLetterWidth = 9;
  static constexpr int32_t kLetterHeight = 12;

  int32_t width = 0;
  int32_t height = 0;
  std::vector<std::variant<Image, Polygon, Line, Text>> shapes;

  void add_box(RealPoint corner, RealPoint size, Color color) {
    shapes.emplace_back(Polygon{
        {corner, corner + RealPoint{size.x, 0}, corner + size, corner + RealPoint{0, size.y}},
        color});
  }
  void add_line(RealPoint from, RealPoint to, double thickness, Color color) {
    shapes.emplace_back(Line{from, to, thickness, color});
  }
  void add_text(RealPoint corner, std::string text, Color color) {
    shapes.emplace_back(Text{corner, std::move(text), color});
  }
};

Bitmap rasterize(const Picture& picture);
std::vector<uint8_t> png_bytes(const Bitmap& bitmap);
/// One element, which may stand alone as a file or inside HTML.
std::string svg_text(const Picture& picture);

}  // namespace pf::compiler
