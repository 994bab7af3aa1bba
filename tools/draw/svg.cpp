#include <fmt/format.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <utility>

#include "tools/draw/picture.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {
namespace {

std::string base64(const std::vector<uint8_t>& bytes) {
  using namespace boost::archive::iterators;
  using Letters = base64_from_binary<transform_width<const uint8_t*, 6, 8>>;
  std::string text(Letters(bytes.data()), Letters(bytes.data() + bytes.size()));
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string hex(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::string pair(RealPoint point) { return fmt::format("{:.5g} {:.5g}", point.x, point.y); }

class SvgWriter {
 public:
  void operator()(const Picture::Image& image) {
    add(R"(<image x="{}" y="{}" width="{}" height="{}" style="image-rendering:{}" )"
        R"(href="data:image/png;base64,{}"/>)",
        image.corner.x, image.corner.y, image.bitmap.width * image.scale,
        image.bitmap.height * image.scale, image.scale >= 1 ? "pixelated" : "auto",
        base64(png_bytes(image.bitmap)));
  }

  void operator()(const Picture::Polygon& polygon) {
    std::string points;
    for (const RealPoint point : polygon.points) points += pair(point) + ' ';
    add(R"(<path d="M{}Z" fill="{}" shape-rendering="crispEdges"/>)", points, hex(polygon.color));
  }

  // A run of lines in one style makes one element, which keeps a large graph's file small.
  void operator()(const Picture::Line& line) {
    if (line.color != style_.color || line.width != style_.width) end_lines();
    style_ = line;
    lines_ += fmt::format("M{}L{}", pair(line.from), pair(line.to));
  }

  void operator()(const Picture::Text& text) {
    add(R"(<text x="{:.5g}" y="{:.5g}" fill="{}">{}</text>)", text.corner.x,
        text.corner.y + Picture::kLetterHeight - 1, hex(text.color), markup_text(text.text));
  }

  std::string finish() && {
    end_lines();
    return std::move(body_);
  }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> form, Values&&... values) {
    end_lines();
    body_ += fmt::format(form, std::forward<Values>(values)...) + '\n';
  }

  void end_lines() {
    if (lines_.empty()) return;
    add(R"(<path d="{}" stroke="{}" stroke-width="{:.3g}"/>)", std::exchange(lines_, {}),
        hex(style_.color), style_.width);
  }

  std::string body_;
  std::string lines_;
  Picture::Line style_{};
};

}  // namespace

std::string svg_text(const Picture& picture) {
  SvgWriter writer;
  for (const auto& shape : picture.shapes) std::visit(writer, shape);
  // A monospaced letter is three fifths as wide as its font's size.
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="monospace" font-size="{2}" stroke-linecap="round">)"
      "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
      picture.width, picture.height, Picture::kLetterWidth * 5 / 3, std::move(writer).finish());
}

}  // namespace pf::compiler
