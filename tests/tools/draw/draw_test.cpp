#include <png.h>

#include "tests/tools/analysis/opened.hpp"
#include "tools/draw/draw_map.hpp"
#include "tools/draw/palette.hpp"
#include "tools/generate/grids.hpp"

namespace pf::test {
namespace {

using namespace compiler;

/// Where the first panel's map starts.
constexpr Cell kCorner{14, 36};

Color pixel_at(const Bitmap& bitmap, int32_t x, int32_t y) {
  return bitmap.pixels[(kCorner.y + y) * bitmap.width + kCorner.x + x];
}

/// The pixels of the map alone, without title or legend.
std::vector<Color> map_pixels(const Opened& opened, DrawOptions options, Layer layer) {
  options.views = {{layer}};
  options.side = 120;
  const Bitmap bitmap = rasterize(draw_map(opened.view, options));
  return {bitmap.pixels.begin() + kCorner.y * ptrdiff_t{bitmap.width},
          bitmap.pixels.begin() + (kCorner.y + 5) * ptrdiff_t{bitmap.width} +
              (opened.view.kind() == PF_GRAPH ? 0 : 110 * bitmap.width)};
}

}  // namespace

TEST_CASE("each cell is drawn where it lies, and a PNG file gives the same pixels back") {
  const GridMap map = generate_noise(12, 7, 0.4, 1);
  const Bitmap drawn = rasterize(draw_map(Opened(map).view, {.views = {{}}, .side = 65}));
  for (int32_t y = 0; y < 5 * map.height; ++y) {
    for (int32_t x = 0; x < 5 * map.width; ++x)
      CHECK(pixel_at(drawn, x, y) == (is_open(map, {x / 5, y / 5}) ? kGround : kWall));
  }
  const std::vector<uint8_t> bytes = png_bytes(drawn);
  png_image image{.version = PNG_IMAGE_VERSION};
  std::vector<Color> read(drawn.pixels.size());
  REQUIRE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0);
  REQUIRE(png_image_finish_read(&image, nullptr, read.data(), 0, nullptr) != 0);
  CHECK(read == drawn.pixels);
}

TEST_CASE("a staggered row is drawn half a cell to the right, and a thin wall between its cells") {
  GridMap map{2, 2, {kPlain, kPlain, kBlocked, kPlain}};
  const Opened hexagons(map, {.moves = PF_MOVES_HEX_ODD_ROWS});
  const Bitmap staggered = rasterize(draw_map(hexagons.view, {.views = {{}}, .side = 100}));
  CHECK(pixel_at(staggered, 25, 58) == kWall);
  CHECK(pixel_at(staggered, 55, 58) == kWall);
  CHECK(pixel_at(staggered, 65, 58) == kGround);

  map.walls = {1 << PF_EAST, 0, 0, 0};
  const Bitmap walled = rasterize(draw_map(Opened(map).view, {.views = {{}}, .side = 100}));
  CHECK(pixel_at(walled, 50, 25) == kWall);
  CHECK(pixel_at(walled, 75, 50) == kGround);
}

TEST_CASE("a mesh is drawn with y upwards") {
  const Bitmap drawn = rasterize(draw_map(Opened(bent_mesh()).view, {.views = {{}}, .side = 100}));
  CHECK(pixel_at(drawn, 75, 25) == kWall);
  CHECK(pixel_at(drawn, 75, 75) == kGround);
  CHECK(pixel_at(drawn, 25, 25) == kGround);
}

TEST_CASE("islands differ in colour, and a path is drawn only where it runs") {
  const Opened opened(grid_from({"...#.", "...#."}));
  const Bitmap drawn = rasterize(draw_map(opened.view, {.views = {{Layer::kIslands, Layer::kPath}},
                                                        .side = 200,
                                                        .from = Position{0, 0},
                                                        .to = Position{2, 0}}));
  CHECK(pixel_at(drawn, 20, 60) == pixel_at(drawn, 60, 60));
  CHECK(pixel_at(drawn, 20, 60) != pixel_at(drawn, 180, 60));
  CHECK(pixel_at(drawn, 60, 20) != pixel_at(drawn, 60, 60));
}

TEST_CASE("every layer shows something on the maps that have it, and is refused on the rest") {
  GridMap grid = generate_rooms(40, 40, 7, 1);
  grid.at(1, 1) = 300;
  const std::set exact{Index::kLabels, Index::kHierarchy};
  const Opened maps[] = {
      Opened(grid, {.indexes = std::set{Index::kLabels, Index::kHierarchy, Index::kHpa}}),
      Opened(line_graph(9), {.indexes = exact}), Opened(bent_mesh(), {.indexes = exact})};
  const std::array<Position, 3> goals{{{33, 33}, {7}, {0.5, 1.8}}};
  const std::array<std::set<Layer>, 3> refused{
      {{Layer::kMesh},
       {Layer::kMesh, Layer::kTerrain, Layer::kHpa, Layer::kCorners},
       {Layer::kTerrain, Layer::kHpa, Layer::kVisited}}};
  for (size_t kind = 0; kind < 3; ++kind) {
    const DrawOptions options{.from = Position{kind == 2 ? 1.8 : 1, 0}, .to = goals[kind]};
    for (size_t number = 1; number < layer_names().size(); ++number) {
      CAPTURE(kind);
      CAPTURE(layer_names()[number]);
      const auto layer = static_cast<Layer>(number);
      if (refused[kind].contains(layer)) {
        CHECK_THROWS_AS(map_pixels(maps[kind], options, layer), Error);
      } else {
        CHECK(map_pixels(maps[kind], options, layer) !=
              map_pixels(maps[kind], options, Layer::kMap));
      }
    }
  }
}

TEST_CASE("a layer says what it lacks") {
  const Opened opened(grid_from({".#"}));
  const auto fails_with = [&](Layer layer, std::optional<Position> to, const char* words) {
    CHECK_THROWS_WITH(draw_map(opened.view, {.views = {{layer}}, .to = to}),
                      doctest::Contains(words));
  };
  fails_with(Layer::kRank, {}, "--index ch");
  fails_with(Layer::kFlow, {}, "needs --to");
  for (const Position to : {Position{1, 0}, Position{2, -1}, Position{0.5, 0}, Position{0, 1e300}})
    fails_with(Layer::kFlow, to, "open ground");
  CHECK_THROWS_WITH(draw_map(Opened(GraphMap{2}).view, {.views = {{}}}),
                    doctest::Contains("coordinates"));
}

}  // namespace pf::test
