#include "tools/generate/grids.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/base/random.hpp"
#include "runtime/grid/direction.hpp"

namespace pf::compiler {
namespace {

// The spanning tree that joins the rooms opens half of the walls. Opening the rest with this chance
// brings the share to four in five.
constexpr double kSpareDoorChance = 0.6;

GridMap open_ground(int32_t width, int32_t height) {
  return {width, height, std::vector<Terrain>(static_cast<size_t>(width) * height, kPlain)};
}

/// Square chambers between walls of one cell. The last row and column take up what is left over.
class Chambers {
 public:
  Chambers(int32_t width, int32_t height, int32_t side, int32_t door_width, uint64_t seed)
      : map_(open_ground(width, height)),
        pitch_(side + 1),
        door_width_(door_width),
        count_{(width + side) / pitch_, (height + side) / pitch_},
        random_(seed) {
    for (int32_t y = 0; y < height; ++y) {
      for (int32_t x = 0; x < width; ++x) {
        const bool wall =
            (x % pitch_ == side && x + 1 < width) || (y % pitch_ == side && y + 1 < height);
        if (wall) map_.at(x, y) = kBlocked;
      }
    }
  }

  /// Opens the walls of a depth-first spanning tree, which makes long, winding ways.
  void join_all() {
    std::vector<bool> joined(static_cast<size_t>(count_.x) * count_.y);
    const auto is_joined = [&](rt::Cell at) { return joined[at.y * count_.x + at.x]; };
    std::vector<rt::Cell> trail{
        {random_.between(0, count_.x - 1), random_.between(0, count_.y - 1)}};
    std::vector<rt::Cell> choices;
    while (!trail.empty()) {
      const rt::Cell here = trail.back();
      is_joined(here) = true;
      choices.clear();
      for (uint8_t way = 0; way < 4; ++way) {
        const rt::Cell next = moved(here, static_cast<rt::Direction>(way));
        if (contains(next) && !is_joined(next)) choices.push_back(next);
      }
      if (choices.empty()) {
        trail.pop_back();
        continue;
      }
      trail.push_back(choices[random_.below(choices.size())]);
      open_door(here, trail.back());
    }
  }

  void add_spare_doors() {
    for (int32_t y = 0; y < count_.y; ++y) {
      for (int32_t x = 0; x < count_.x; ++x) {
        for (const rt::Cell next : {rt::Cell{x + 1, y}, rt::Cell{x, y + 1}}) {
          if (contains(next) && random_.fraction() < kSpareDoorChance) open_door({x, y}, next);
        }
      }
    }
  }

  GridMap take() && { return std::move(map_); }

 private:
  bool contains(rt::Cell at) const {
    return at.x >= 0 && at.y >= 0 && at.x < count_.x && at.y < count_.y;
  }

  /// A wall that already has a door gets no second one.
  void open_door(rt::Cell a, rt::Cell b) {
    const bool upright = a.y == b.y;
    const int32_t across = (upright ? std::max(a.x, b.x) : std::max(a.y, b.y)) * pitch_ - 1;
    const int32_t first = (upright ? a.y : a.x) * pitch_;
    const int32_t left = (upright ? map_.height : map_.width) - first;
    const int32_t length = left > pitch_ ? pitch_ - 1 : left;
    const auto wall = [&](int32_t along) -> Terrain& {
      return upright ? map_.at(across, first + along) : map_.at(first + along, across);
    };
    for (int32_t along = 0; along < length; ++along) {
      if (wall(along) != kBlocked) return;
    }
    const int32_t width = std::min(door_width_, length);
    const int32_t start = random_.between(0, length - width);
    for (int32_t along = start; along < start + width; ++along) wall(along) = kPlain;
  }

  GridMap map_;
  int32_t pitch_;
  int32_t door_width_;
  rt::Cell count_;
  Random random_;
};

}  // namespace

GridMap generate_noise(int32_t width, int32_t height, double blocked_share, uint64_t seed) {
  GridMap map = open_ground(width, height);
  Random random(seed);
  size_t cells_left = map.terrain.size();
  auto walls_left =
      static_cast<size_t>(std::round(blocked_share * static_cast<double>(cells_left)));
  for (Terrain& cell : map.terrain) {
    if (random.below(cells_left--) >= walls_left) continue;
    cell = kBlocked;
    --walls_left;
  }
  return map;
}

GridMap generate_rooms(int32_t width, int32_t height, int32_t room_side, uint64_t seed) {
  Chambers rooms(width, height, room_side, 1, seed);
  rooms.join_all();
  rooms.add_spare_doors();
  return std::move(rooms).take();
}

GridMap generate_maze(int32_t width, int32_t height, int32_t corridor_width, uint64_t seed) {
  Chambers maze(width, height, corridor_width, corridor_width + 1, seed);
  maze.join_all();
  return std::move(maze).take();
}

}  // namespace pf::compiler
