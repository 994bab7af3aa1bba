// The sample game's map: grass, marsh, roads, woods and rock.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <pf/pf.hpp>
#include <vector>

namespace colony {

enum Tile : uint8_t { kGrass, kRoad, kMarsh, kTree, kRock, kBuilding };

/// What each tile costs, in hundredths. The rest are zero, which is blocked.
inline constexpr std::array<uint16_t, 256> kTerrain{PF_TERRAIN_PLAIN, 50, 250};

/// Random numbers that are the same on every platform.
struct Dice {
  uint64_t state = 0;

  int32_t below(size_t limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<int32_t>((state >> 32) * limit >> 32);
  }
};

/// Heights from 0 to 99, which are random at every `spacing` cells and slope evenly between.
class Hills {
 public:
  Hills(int32_t side, int32_t spacing, Dice& dice)
      : spacing_(spacing), columns_(side / spacing + 2) {
    for (int32_t left = columns_ * columns_; left > 0; --left) posts_.push_back(dice.below(100));
  }

  int32_t at(pf::Cell cell) const {
    const int32_t* post = &posts_[cell.y / spacing_ * columns_ + cell.x / spacing_];
    const int32_t top = blend(post[0], post[1], cell.x);
    const int32_t bottom = blend(post[columns_], post[columns_ + 1], cell.x);
    return blend(top, bottom, cell.y) / (spacing_ * spacing_);
  }

 private:
  int32_t blend(int32_t first, int32_t second, int32_t place) const {
    return first * (spacing_ - place % spacing_) + second * (place % spacing_);
  }

  int32_t spacing_;
  int32_t columns_;
  std::vector<int32_t> posts_;
};

struct Land {
  static constexpr int32_t kVillageSpacing = 80;

  Land(int32_t cells_on_side, Dice dice) : side(cells_on_side) {
    const Hills rock(side, 24, dice);
    const Hills water(side, 30, dice);
    const Hills woods(side, 20, dice);
    const Hills roads(side, 90, dice);
    for (pf::Cell cell{}; cell.y < side; ++cell.y) {
      for (cell.x = 0; cell.x < side; ++cell.x) {
        Tile tile = water.at(cell) > 70 ? kMarsh : kGrass;
        if (dice.below(100) < woods.at(cell) - 45) tile = kTree;
        if (roads.at(cell) == 50) tile = kRoad;
        tiles.push_back(rock.at(cell) > 76 ? kRock : tile);
      }
    }
    for (int32_t y = kVillageSpacing / 2; y + 4 < side; y += kVillageSpacing) {
      for (int32_t x = kVillageSpacing / 2; x + 4 < side; x += kVillageSpacing) {
        if (at({x, y}) == kRock) continue;
        stores.push_back({{x, y}, 3, 3});
        fill({{x - 2, y - 2}, 7, 7}, kRoad);
        fill(stores.back(), kBuilding);
      }
    }
  }

  bool contains(pf::Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < side && cell.y < side;
  }
  size_t index(pf::Cell cell) const { return static_cast<size_t>(cell.y) * side + cell.x; }
  uint8_t at(pf::Cell cell) const { return tiles[index(cell)]; }
  void fill(pf_rectangle cells, Tile tile) {
    for_each_cell(cells, [&](pf::Cell cell) { tiles[index(cell)] = tile; });
  }
  /// Leaves out those that are off the map.
  template <class Visit>
  void for_each_cell(pf_rectangle cells, Visit visit) const {
    for (int32_t y = cells.corner.y; y < cells.corner.y + cells.height; ++y) {
      for (int32_t x = cells.corner.x; x < cells.corner.x + cells.width; ++x) {
        if (contains({x, y})) visit(pf::Cell{x, y});
      }
    }
  }

  int32_t side;
  std::vector<uint8_t> tiles;
  std::vector<pf_rectangle> stores;  ///< One for each village.
};

}  // namespace colony
