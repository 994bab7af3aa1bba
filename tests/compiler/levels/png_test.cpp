#include <png.h>

#include <array>

#include "tests/compiler/levels/level_fixture.hpp"
#include "tests/support/grid_oracle.hpp"

namespace pf::test {
namespace {

struct Format {
  int color_type;
  int depth;
  std::string wall, floor;  ///< The bytes of one pixel.
};

std::string png_of(const GridMap& map, const Format& format, int interlace = PNG_INTERLACE_NONE) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto write = [](png_structp writer, png_bytep data, size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, write, nullptr);
  png_set_IHDR(png, info, map.width, map.height, format.depth, format.color_type, interlace, 0, 0);
  const std::array<png_color, 2> palette{{{255, 255, 255}, {0x55, 0x55, 0x55}}};
  if (format.color_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 2);
  png_set_gAMA(png, info, 1.0);
  png_write_info(png, info);
  png_set_packing(png);
  for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
    for (int32_t y = 0; y < map.height; ++y) {
      std::string row;
      for (int32_t x = 0; x < map.width; ++x)
        row += is_open(map, {x, y}) ? format.floor : format.wall;
      png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
    }
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

const std::string zero(1, '\0');
const Format gray{PNG_COLOR_TYPE_GRAY, 8, "\x55", "\xFF"};

TEST_CASE_FIXTURE(LevelFixture, "every kind of PNG gives its colours as stored") {
  const std::vector<Format> formats{gray,
                                    {PNG_COLOR_TYPE_GRAY, 2, "\1", "\3"},
                                    {PNG_COLOR_TYPE_GRAY, 16, "\x55\x55", "\xFF\xFF"},
                                    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, "\x55\x80", "\x55" + zero},
                                    {PNG_COLOR_TYPE_PALETTE, 1, "\1", zero},
                                    {PNG_COLOR_TYPE_RGB, 8, "\x55\x55\x55", "\x55\x55\x56"}};
  for (uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    GridMap map = random_grid(seed);
    map.at(0, 0) = compiler::kBlocked;
    import("a.png",
           png_of(map, formats[seed % 6], seed < 30 ? PNG_INTERLACE_NONE : PNG_INTERLACE_ADAM7),
           {"color:#555555=blocked"});
    CHECK(last.map.width == map.width);
    CHECK(last.map.terrain == map.terrain);
  }
}

TEST_CASE_FIXTURE(LevelFixture, "an image lists its colours, since either could be the walls") {
  const std::string image =
      png_of(grid_from({"#.."}), {PNG_COLOR_TYPE_RGBA, 8, "\xAB\x01\x02\xFF", "\1\2\3" + zero});
  CHECK_SAYS(import("a.png", image), "--blocked color:#ab0102");
  CHECK(import("a.png", image, {"color:#AB0102=3", "color:transparent=blocked"}) == "3##");
  CHECK(import("a.png", image, {"color:ab0102=blocked"}) == "#..");
}

TEST_CASE_FIXTURE(LevelFixture, "a damaged or oversized image is refused") {
  const std::string image = png_of(grid_from({"#..", ".#."}), gray);
  constexpr size_t kEndChunkBytes = 12;
  for (size_t size = 0; size < image.size() - kEndChunkBytes; ++size) {
    CHECK_SAYS(import("a.png", image.substr(0, size)), "bad PNG");
  }
  CHECK_SAYS(import("a.png", "GIF89a, not an image of ours"), "Not a PNG file");
  CHECK_SAYS(import("a.png", png_of(grid_from({std::string(16385, '.')}), gray)),
             "the limit is 16384");
}

}  // namespace
}  // namespace pf::test
