#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "compiler/geometry/convert.hpp"
#include "compiler/geometry/merge_faces.hpp"
#include "compiler/geometry/polygons.hpp"
#include "compiler/geometry/shrink.hpp"
#include "pf/compiler/error.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

using compiler::MeshMap;
using compiler::Random;
using doctest::Approx;

void check_same_ground(const Tiles& tiles, const MeshMap& map, uint32_t seed) {
  CHECK(area_of(tiles_of(map)) == area_of(tiles));
  const MeshOracle before(tiles);
  const MeshOracle after(tiles_of(map));
  Random random(seed);
  for (int trip = 0; trip < 10; ++trip) {
    const pf_position start = random_position(tiles, random);
    const pf_position goal = random_position(tiles, random);
    CHECK(after.distance(start, goal).value_or(-1) ==
          Approx(before.distance(start, goal).value_or(-1)));
  }
}

double distance_to_walls(const MeshMap& map, const Tiles& tiles, pf_position point) {
  double least = INFINITY;
  for (size_t face = 0; face < tiles.size(); ++face) {
    for (size_t i = 0; i < tiles[face].size(); ++i) {
      if (map.faces[face].sides[i].neighbour != MeshMap::kWall) continue;
      const pf_position a = tiles[face][i];
      const pf_position b = tiles[face][(i + 1) % tiles[face].size()];
      const double along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) /
                           std::pow(std::hypot(b.x - a.x, b.y - a.y), 2);
      const double share = std::clamp(along, 0.0, 1.0);
      least = std::min(least, std::hypot(std::lerp(a.x, b.x, share) - point.x,
                                         std::lerp(a.y, b.y, share) - point.y));
    }
  }
  return least;
}

}  // namespace

TEST_CASE("merging and converting keep the ground and its lengths") {
  for (uint32_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    const MeshMap map = mesh_of(tiles);
    check_same_ground(tiles, compiler::merge_faces(map), seed);
    const MeshMap polygons = import_text("out.poly", compiler::poly_text(map));
    check_same_ground(tiles, import_text("out.mesh", compiler::mesh_text(polygons)), seed);
  }
}

TEST_CASE("open ground merges into one face, even across a ridge") {
  Tiles tiles = tiles_from({"....", "....", "...."});
  CHECK(compiler::merge_faces(mesh_of(tiles)).faces.size() == 1);
  for (Tile& tile : tiles) {
    for (pf_position& point : tile) point.height = std::abs(point.x - 2) / 4;
  }
  CHECK(compiler::merge_faces(mesh_of(tiles)).faces.size() == 1);
}

TEST_CASE("crossing polygons give a constrained Delaunay mesh of what they hold") {
  for (uint32_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int32_t side = seed % 2 == 0 ? 1 << 24 : 1 << 29;
    const int32_t grain = seed % 3 == 0 ? side / 8 : 1;
    std::vector<compiler::Outline> outlines{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
    Tiles obstacles;
    while (obstacles.size() < 8) {
      compiler::Outline three(3);
      for (auto& [x, y] : three) {
        x = random.between(0, side / grain) * grain;
        y = random.between(0, side / grain) * grain;
      }
      if (compiler::signed_area(three) <= 0) continue;
      Tile& tile = obstacles.emplace_back();
      for (const auto& [x, y] : three) tile.push_back({1.0 * x, 1.0 * y});
      outlines.emplace_back(three.rbegin(), three.rend());
    }
    const MeshMap map = compiler::mesh_of_outlines({}, outlines);
    const Tiles tiles = tiles_of(map);
    for (int sample = 0; sample < 100; ++sample) {
      const pf_position point{random.fraction() * side, random.fraction() * side};
      CHECK(is_on(tiles, point) != is_on(obstacles, point));
    }
    // The angles that face each other across a free edge sum to no more than a half turn.
    const auto angle = [&](uint32_t face, uint32_t other) {
      const auto& sides = map.faces[face].sides;
      const size_t i = std::ranges::find(sides, other, &MeshMap::Side::neighbour) - sides.begin();
      const pf_position a = tiles[face][i], b = tiles[face][(i + 1) % 3],
                        c = tiles[face][(i + 2) % 3];
      return std::atan2(2 * area_of({tiles[face]}),
                        (a.x - c.x) * (b.x - c.x) + (a.y - c.y) * (b.y - c.y));
    };
    for (uint32_t face = 0; face < tiles.size(); ++face) {
      for (const MeshMap::Side& own : map.faces[face].sides) {
        if (own.neighbour == MeshMap::kWall) continue;
        CHECK(angle(face, own.neighbour) + angle(own.neighbour, face) <= M_PI + 1e-6);
      }
    }
  }
}

TEST_CASE("shrinking keeps the ground that is a radius from every wall, in one piece") {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const MeshMap map = mesh_of(random_tiles(seed));
    const Tiles tiles = tiles_of(map);
    const double radius = seed % 4 == 0 ? 0.25 : 0.01 + 0.2 * random.fraction();
    const MeshMap shrunk = compiler::shrink_mesh(map, radius);
    const Tiles left = tiles_of(shrunk);
    for (int sample = 0; sample < 200; ++sample) {
      const pf_position point = random_position(tiles, random);
      const double room = distance_to_walls(map, tiles, point);
      if (room < radius - 1e-6) CHECK_FALSE(is_on(left, point));
      if (room > radius * 1.02)
        CHECK(distance_to_walls(shrunk, left, point) >= room - radius * 1.02 - 1e-6);
    }
    // A seam that failed to weld would be a wall in open ground.
    for (size_t face = 0; face < left.size(); ++face) {
      for (size_t i = 0; i < left[face].size(); ++i) {
        if (shrunk.faces[face].sides[i].neighbour != MeshMap::kWall) continue;
        const pf_position a = left[face][i], b = left[face][(i + 1) % left[face].size()];
        const double room = distance_to_walls(map, tiles, {(a.x + b.x) / 2, (a.y + b.y) / 2});
        CHECK(room == Approx(radius * 1.01).epsilon(0.011).scale(0));
      }
    }
  }
  CHECK_THROWS_WITH(compiler::shrink_mesh(mesh_of(tiles_from({"."})), 0.6),
                    "no ground is left for a radius of 0.6; use a smaller one");
}

TEST_CASE("a cell is open only if no obstacle overlaps it") {
  CHECK(compiler::map_text(compiler::grid_of_mesh(mesh_of(tiles_from({".#", ".."})), 2)) ==
        "type octile\nheight 4\nwidth 4\nmap\n..@@\n..@@\n....\n....\n");
  for (uint32_t seed = 1; seed < 30; seed += 3) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    const compiler::GridMap grid = compiler::grid_of_mesh(mesh_of(tiles), 4);
    for (int32_t y = 0; y < grid.height; ++y) {
      for (int32_t x = 0; x < grid.width; ++x) {
        // These walls run along the cells' sides and diagonals, so four samples tell.
        bool is_clear = true;
        for (const auto& [dx, dy] : {std::pair(0.5, 0.25), {0.5, 0.75}, {0.25, 0.5}, {0.75, 0.5}}) {
          is_clear &= is_on(tiles, {(grid.origin.x + x + dx) / 4, (grid.origin.y + y + dy) / 4});
        }
        CHECK((grid.at(x, y) != compiler::kBlocked) == is_clear);
      }
    }
  }
}

TEST_CASE("overlapping floors are refused by name") {
  const MeshMap map =
      mesh_of({{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}, {{1, 1, 3}, {5, 1, 3}, {1, 5, 3}}});
  const doctest::Contains words("overlapping floors, such as faces 1 and 2");
  CHECK_THROWS_WITH(compiler::mesh_text(map), words);
  CHECK_THROWS_WITH(compiler::poly_text(map), words);
  CHECK_THROWS_WITH(compiler::grid_of_mesh(map, 1), words);
}

}  // namespace pf::test
