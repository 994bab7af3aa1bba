#include "tests/support/mesh_oracle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "compiler/import/mesh/mesh_import.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

double turn(pf_position a, pf_position b, pf_position c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}
bool same(pf_position a, pf_position b) { return a.x == b.x && a.y == b.y; }
pf_position after(const Tile& tile, size_t i) { return tile[(i + 1) % tile.size()]; }

// The shares of the way from `from` to `to` that lie in the tile; the first is greater if none do.
std::pair<double, double> shares_in(const Tile& tile, pf_position from, pf_position to) {
  double first = 0;
  double last = 1;
  for (size_t i = 0; i < tile.size(); ++i) {
    const double here = turn(tile[i], after(tile, i), from);
    const double there = turn(tile[i], after(tile, i), to);
    if (here < 0 && there < 0) return {1, 0};
    if (here < 0) first = std::max(first, here / (here - there));
    if (there < 0) last = std::min(last, here / (here - there));
  }
  return {first, last};
}

bool are_joined(const Tile& one, const Tile& other) {
  for (size_t i = 0; i < one.size(); ++i) {
    const auto [first, last] = shares_in(other, one[i], after(one, i));
    if (first < last) return true;
  }
  return false;
}

}  // namespace

Tiles tiles_from(const std::vector<std::string>& rows) {
  Tiles tiles;
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t column = 0; column < rows[row].size(); ++column) {
      const auto x = static_cast<double>(column);
      const auto y = static_cast<double>(row);
      if (rows[row][column] == '.')
        tiles.push_back({{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}});
    }
  }
  return tiles;
}

Tiles random_tiles(uint32_t seed) {
  compiler::Random random(seed);
  const int32_t side = random.between(3, 8);
  const uint32_t shape = seed % 3;
  const double origin = seed % 5 == 0 ? 3e6 : -2;
  const double holes = 0.08 + 0.25 * random.fraction();
  std::vector<std::vector<pf_position>> points(side + 1);
  for (int32_t y = 0; y <= side; ++y) {
    for (int32_t x = 0; x <= side; ++x) {
      const auto jitter = [&] { return shape == 2 ? random.between(-3, 3) / 16.0 : 0; };
      points[y].push_back({origin + x + jitter(), origin + y + jitter()});
    }
  }
  Tiles tiles;
  const auto offer = [&](const Tile& tile) {
    if (tiles.empty() || random.fraction() > holes) tiles.push_back(tile);
  };
  for (int32_t y = 0; y < side; ++y) {
    for (int32_t x = 0; x < side; ++x) {
      Tile square{points[y][x], points[y][x + 1], points[y + 1][x + 1], points[y + 1][x]};
      std::ranges::rotate(square, square.begin() + random.below(4));
      offer(shape == 0 ? square : Tile{square[0], square[1], square[2]});
      if (shape != 0) offer({square[0], square[2], square[3]});
    }
  }
  return tiles;
}

pf_position random_position(const Tiles& tiles, compiler::Random& random) {
  const Tile& tile = tiles[random.below(tiles.size())];
  const size_t first = random.below(tile.size());
  pf_position point = tile[first];
  for (size_t step = 1, steps = random.below(3); step <= steps; ++step) {
    const pf_position towards = tile[(first + step) % tile.size()];
    const double share = random.between(1, 3) / 4.0;
    point = {point.x + (towards.x - point.x) * share, point.y + (towards.y - point.y) * share};
  }
  return point;
}

Tiles tiles_of(const compiler::MeshMap& map) {
  Tiles tiles;
  for (const compiler::MeshMap::Face& face : map.faces) {
    Tile& tile = tiles.emplace_back();
    for (const compiler::MeshMap::Side& side : face.sides) {
      const auto& [x, y, height] = map.vertices[side.vertex];
      tile.push_back({(x + map.origin_x) / map.steps_per_unit,
                      (y + map.origin_y) / map.steps_per_unit, height});
    }
  }
  return tiles;
}

double area_of(const Tiles& tiles) {
  double area = 0;
  for (const Tile& tile : tiles) {
    for (size_t i = 2; i < tile.size(); ++i) area += turn(tile[0], tile[i - 1], tile[i]) / 2;
  }
  return area;
}

bool is_on(const Tiles& tiles, pf_position point) {
  return std::ranges::any_of(
      tiles, [&](const Tile& tile) { return shares_in(tile, point, point).first == 0; });
}

std::string obj_text(const Tiles& tiles) {
  std::string text;
  for (const Tile& tile : tiles) {
    for (const auto& [x, y, height] : tile) text += fmt::format("v {} {} {}\n", x, y, height);
    text += "f";
    for (size_t back = tile.size(); back > 0; --back) text += fmt::format(" -{}", back);
    text += "\n";
  }
  return text;
}

compiler::MeshMap import_text(const std::string& name, const std::string& text) {
  const TempFolder folder;
  compiler::SourceFiles files;
  return compiler::import_mesh_source(folder.write(name, text), {}, files);
}

MeshOracle::MeshOracle(Tiles tiles, std::vector<compiler::MeshMap::Link> links)
    : tiles_(std::move(tiles)), links_(std::move(links)) {
  const auto add = [&](pf_position point) {
    if (std::ranges::any_of(places_, [&](const Place& old) { return same(old.at, point); })) return;
    for (const Place& place : places_at(point)) places_.push_back(place);
  };
  for (const Tile& tile : tiles_) std::ranges::for_each(tile, add);
  for (const compiler::MeshMap::Link& link : links_) {
    add(link.from);
    add(link.to);
  }
  for (const Place& from : places_) {
    hops_.emplace_back();
    for (const Place& to : places_) hops_.back().push_back(hop_cost(from, to));
  }
}

std::vector<MeshOracle::Place> MeshOracle::places_at(pf_position point) const {
  std::vector<size_t> left;
  for (size_t tile = 0; tile < tiles_.size(); ++tile) {
    if (shares_in(tiles_[tile], point, point).first == 0) left.push_back(tile);
  }
  std::vector<Place> places;
  while (!left.empty()) {
    std::vector<size_t> joined{left.back()};
    left.pop_back();
    for (size_t i = 0; i < joined.size(); ++i) {
      std::erase_if(left, [&](size_t tile) {
        if (!are_joined(tiles_[joined[i]], tiles_[tile])) return false;
        joined.push_back(tile);
        return true;
      });
    }
    places.push_back({point, joined});
  }
  return places;
}

// Spreads from tile to joined tile wherever both hold one point of the line.
bool MeshOracle::sees(const Place& from, const Place& to) const {
  struct Piece {
    size_t tile;
    double first, last;
  };
  std::vector<Piece> left;
  std::vector<Piece> reached;
  for (size_t tile = 0; tile < tiles_.size(); ++tile) {
    const auto [first, last] = shares_in(tiles_[tile], from.at, to.at);
    if (first > last) continue;
    (std::ranges::count(from.tiles, tile) != 0 ? reached : left).push_back({tile, first, last});
  }
  for (size_t i = 0; i < reached.size(); ++i) {
    const Piece own = reached[i];
    if (std::ranges::count(to.tiles, own.tile) != 0) return true;
    std::erase_if(left, [&](const Piece& other) {
      if (other.first > own.last || other.last < own.first) return false;
      if (!are_joined(tiles_[own.tile], tiles_[other.tile])) return false;
      reached.push_back(other);
      return true;
    });
  }
  return false;
}

bool MeshOracle::sees(pf_position from, pf_position to) const {
  for (const Place& start : places_at(from)) {
    for (const Place& goal : places_at(to)) {
      if (sees(start, goal)) return true;
    }
  }
  return false;
}

double MeshOracle::hop_cost(const Place& from, const Place& to) const {
  double cost = sees(from, to) ? span_of(from.at, to.at) : kFar;
  for (const compiler::MeshMap::Link& link : links_) {
    if ((same(link.from, from.at) && same(link.to, to.at)) ||
        (link.two_way && same(link.to, from.at) && same(link.from, to.at))) {
      cost = std::min(cost, link.cost);
    }
  }
  return cost;
}

std::optional<double> MeshOracle::distance(pf_position from, pf_position to) const {
  std::vector<double> costs(places_.size(), kFar);
  for (const Place& start : places_at(from)) {
    for (size_t i = 0; i < costs.size(); ++i)
      costs[i] = std::min(costs[i], hop_cost(start, places_[i]));
  }
  std::vector<bool> done(costs.size());
  for (size_t round = 0; round < costs.size(); ++round) {
    size_t next = std::ranges::find(done, false) - done.begin();
    for (size_t i = next; i < costs.size(); ++i)
      next = !done[i] && costs[i] < costs[next] ? i : next;
    done[next] = true;
    for (size_t i = 0; i < costs.size(); ++i)
      costs[i] = std::min(costs[i], costs[next] + hops_[next][i]);
  }
  double best = sees(from, to) ? span_of(from, to) : kFar;
  for (const Place& goal : places_at(to)) {
    for (size_t i = 0; i < costs.size(); ++i) {
      if (costs[i] < best) best = std::min(best, costs[i] + hop_cost(places_[i], goal));
    }
  }
  return best < kFar ? std::optional(best) : std::nullopt;
}

}  // namespace pf::test
