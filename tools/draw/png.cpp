#include <png.h>

#include <algorithm>

#include "compiler/base/node_heap.hpp"
#include "tools/draw/font.hpp"
#include "tools/draw/palette.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {
namespace {

class Painter {
 public:
  explicit Painter(Bitmap& canvas) : canvas_(canvas) {}

  // Where several cells share a pixel it shows their mean, so that thin walls do not vanish.
  void operator()(const Picture::Image& image) {
    const Bitmap& source = image.bitmap;
    const auto cells = [&](double pixel, int32_t size) {
      const auto first = std::clamp(static_cast<int32_t>(pixel / image.scale), 0, size - 1);
      return std::pair(
          first, std::clamp(static_cast<int32_t>((pixel + 1) / image.scale), first + 1, size));
    };
    const RealPoint size = real(rt::MeshPoint{source.width, source.height}) * image.scale;
    for_pixels(image.corner, image.corner + size, [&](RealPoint centre, Color& pixel) {
      const auto [left, right] = cells(centre.x - 0.5 - image.corner.x, source.width);
      const auto [top, bottom] = cells(centre.y - 0.5 - image.corner.y, source.height);
      double count = 0;
      for (int32_t y = top; y < bottom; ++y) {
        for (int32_t x = left; x < right; ++x)
          pixel = mixed(pixel, source.pixels[y * source.width + x], 1 / ++count);
      }
    });
  }

  // Fills a polygon without antialiasing, so that neighbouring polygons leave no seam.
  void operator()(const Picture::Polygon& polygon) {
    const std::vector<RealPoint>& points = polygon.points;
    const auto [top, bottom] = std::ranges::minmax(points, {}, &RealPoint::y);
    for (auto row = static_cast<int32_t>(std::ceil(top.y - 0.5)); row + 0.5 < bottom.y; ++row) {
      const double y = row + 0.5;
      double left = canvas_.width;
      double right = 0;
      for (size_t index = 0; index < points.size(); ++index) {
        const RealPoint a = points[index];
        const RealPoint b = points[(index + 1) % points.size()];
        if ((a.y <= y) == (b.y <= y)) continue;
        const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        left = std::min(left, x);
        right = std::max(right, x);
      }
      for_pixels({left, y}, {right, y + 1},
                 [&](RealPoint, Color& pixel) { pixel = polygon.color; });
    }
  }

  void operator()(const Picture::Line& line) {
    const double reach = line.width / 2 + 0.5;
    const RealPoint along = line.to - line.from;
    const auto x_at = [&](double y, double if_level) {
      const double share = along.y == 0 ? if_level : (y - line.from.y) / along.y;
      return line.from.x + along.x * std::clamp(share, 0.0, 1.0);
    };
    const auto [top, bottom] = std::minmax(line.from.y, line.to.y);
    for (auto row = static_cast<int32_t>(std::floor(top - reach)); row < bottom + reach; ++row) {
      const double y = row + 0.5;
      const auto [left, right] = std::minmax({x_at(y - reach, 0), x_at(y + reach, 1)});
      for_pixels({left - reach, y}, {right + reach, y + 1}, [&](RealPoint centre, Color& pixel) {
        const double off = length(centre - nearest_on_segment(line.from, line.to, centre));
        pixel = mixed(pixel, line.color, std::clamp(reach - off, 0.0, std::min(line.width, 1.0)));
      });
    }
  }

  // A glyph's dot is a pixel and a half wide, so each pixel samples it four times.
  void operator()(const Picture::Text& text) {
    RealPoint corner = real(rounded(text.corner));
    for (const char letter : clean_text(text.text)) {
      if ((letter & 0xC0) == 0x80) continue;
      const RealPoint size{Picture::kLetterWidth, Picture::kLetterHeight};
      for_pixels(corner, corner + size, [&](RealPoint centre, Color& pixel) {
        const auto x = static_cast<int>(centre.x - corner.x);
        const auto y = static_cast<int>(centre.y - corner.y);
        int ink = 0;
        for (int part = 0; part < 4; ++part)
          ink += has_ink(letter, (2 * x + part % 2) / 3, (2 * y + part / 2) / 3) ? 1 : 0;
        pixel = mixed(pixel, text.color, ink / 4.0);
      });
      corner.x += size.x;
    }
  }

 private:
  /// Visits the pixels whose centres lie in the box, which excludes its right and bottom sides.
  template <class Visit>
  void for_pixels(RealPoint least, RealPoint most, Visit visit) {
    const auto index = [](double at, int32_t size) {
      return static_cast<int32_t>(std::clamp<double>(std::ceil(at - 0.5), 0, size));
    };
    const int32_t left = index(least.x, canvas_.width);
    const int32_t right = index(most.x, canvas_.width);
    for (int32_t y = index(least.y, canvas_.height); y < index(most.y, canvas_.height); ++y) {
      for (int32_t x = left; x < right; ++x)
        visit(RealPoint{x + 0.5, y + 0.5},
              canvas_.pixels[static_cast<size_t>(y) * canvas_.width + x]);
    }
  }

  Bitmap& canvas_;
};

}  // namespace

Bitmap rasterize(const Picture& picture) {
  Bitmap canvas{picture.width, picture.height};
  canvas.pixels.assign(static_cast<size_t>(picture.width) * picture.height, rgb(0xFFFFFF));
  for (const auto& shape : picture.shapes) std::visit(Painter(canvas), shape);
  return canvas;
}

std::vector<uint8_t> png_bytes(const Bitmap& bitmap) {
  static_assert(sizeof(Color) == 3);
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<uint32_t>(bitmap.width),
                  .height = static_cast<uint32_t>(bitmap.height),
                  .format = PNG_FORMAT_RGB};
  // libpng's own bound on the size is worked out in 32 bits, and overflows on a large picture.
  size_t size = bitmap.pixels.size() * 4 + static_cast<size_t>(bitmap.height) * 2 + 1024;
  std::vector<uint8_t> bytes(size);
  require_memory(png_image_write_to_memory(&image, bytes.data(), &size, 0, bitmap.pixels.data(), 0,
                                           nullptr) != 0);
  bytes.resize(size);
  return bytes;
}

}  // namespace pf::compiler
