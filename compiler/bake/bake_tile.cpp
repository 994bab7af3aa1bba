#include "compiler/bake/bake_tile.hpp"

#include <Recast.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "compiler/bake/tile_areas.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

// The values that Recast's authors give as defaults, in voxels.
constexpr int kLeastIslandSpans = 64;
constexpr int kMergedRegionSpans = 400;
constexpr float kWallError = 1.3F;
constexpr int kLongestWall = 40;
constexpr int kMostPolygonCorners = 6;
// Recast counts heights in 13 bits. A tile's count starts at a multiple of this, below its ground.
constexpr float kBaseStepVoxels = 1024;

template <class Object>
auto owned(Object* object, void (*release)(Object*)) {
  if (object == nullptr) throw std::bad_alloc();
  return std::unique_ptr<Object, void (*)(Object*)>(object, release);
}

// Recast reads a polygon's heights from the lowest span of its region in each column. A region that
// winds over itself, as on a spiral ramp, would get those of another turn. A polygon that claims no
// one region has its heights found by walking from its own corners instead.
void disown_winding_regions(const rcCompactHeightfield& field, rcPolyMesh& mesh) {
  std::vector<bool> winds(size_t{field.maxRegions} + 1);
  for (const rcCompactCell& cell :
       std::span(field.cells, static_cast<size_t>(field.width) * field.height)) {
    const std::span<const rcCompactSpan> spans(field.spans + cell.index, cell.count);
    for (const rcCompactSpan& span : spans) {
      if (span.reg < winds.size() && std::ranges::count(spans, span.reg, &rcCompactSpan::reg) > 1)
        winds[span.reg] = true;
    }
  }
  for (uint16_t& region : std::span(mesh.regs, static_cast<size_t>(mesh.npolys))) {
    if (region < winds.size() && winds[region]) region = RC_MULTIPLE_REGS;
  }
}

class TileBaker : rcContext {
 public:
  TileBaker(const BakeLevel& level, const BakeTile& tile, const BakeSettings& settings)
      : level_(level),
        tile_(tile),
        settings_(settings),
        width_(static_cast<float>(settings.voxel.width)),
        height_(static_cast<float>(settings.voxel.height)) {
    enableTimer(false);
  }

  TileGround bake() {
    const auto field = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    find_open_space(*field);
    if (field->spanCount == 0) return {};
    const TileAreas areas(level_, tile_, settings_, *field);
    require(rcErodeWalkableArea(this, settings_.radius_voxels, *field));
    require(rcBuildDistanceField(this, *field));
    require(rcBuildRegions(this, *field, settings_.border_voxels, kLeastIslandSpans,
                           kMergedRegionSpans));
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(this, *field, kWallError, kLongestWall, *contours));
    if (contours->nconts == 0) return {};
    const auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildPolyMesh(this, *contours, kMostPolygonCorners, *mesh));
    disown_winding_regions(*field, *mesh);
    // The detail mesh is offset by this corner. Adding it later, in doubles, keeps seams exact.
    const float base = mesh->bmin[1];
    std::ranges::fill(mesh->bmin, 0);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    // Following the ground more closely than an agent can notice only multiplies the faces.
    const auto tallness = static_cast<float>(settings_.agent.height);
    const float sample_spacing = std::max(6 * width_, tallness / 2);
    const float height_error = std::max(height_, tallness / 10);
    require(rcBuildPolyMeshDetail(this, *mesh, *field, sample_spacing, height_error, *detail));
    return ground_of(*detail, areas, std::round((base - level_.bounds.low[1]) / height_));
  }

 private:
  void doLog(const rcLogCategory category, const char* text, const int size) override {
    if (category == RC_LOG_ERROR) last_error_.assign(text, size);
  }

  [[noreturn]] void fail(std::string_view cause) const {
    const pf_position at = position_of(0, 0, 0);
    throw Error(fmt::format("cannot bake the ground near {:g},{:g}: {}", at.x, at.y, cause));
  }
  void require(bool done) const {
    if (!done) fail(fmt::format("Recast says \"{}\"; try another --voxel", last_error_));
  }

  // From voxels, counted from the tile's corner and the level's lowest point.
  pf_position position_of(double x, double height, double y) const {
    // Rounding far below a voxel's size keeps the noise of floats out of the digits that users see.
    const double scale = std::pow(10, 4 - std::floor(std::log10(settings_.voxel.height)));
    const auto tidy = [&](double value) { return std::round(value * scale) / scale; };
    const auto place = [&](double voxels, size_t axis, double size) {
      return tidy(level_.shift[axis] + level_.bounds.low[axis]) + voxels * size;
    };
    const double side = settings_.tile_voxels;
    return {place(tile_.column * side + x, 0, settings_.voxel.width),
            place(tile_.row * side + y, 2, settings_.voxel.width),
            tidy(place(height, 1, settings_.voxel.height))};
  }

  // The tile with its border, from just under its ground to over an agent on the highest.
  BakeLevel::Box box() const {
    BakeLevel::Box box;
    for (const uint32_t number : tile_.triangles) {
      const BakeLevel::Triangle& triangle = level_.triangles[number];
      if (level_.is_walkable(triangle)) box.add(level_.box_of(triangle));
    }
    const BakeLevel::Point& origin = level_.bounds.low;
    const float base_step = kBaseStepVoxels * height_;
    box.low[1] = origin[1] + std::floor((box.low[1] - origin[1]) / base_step) * base_step;
    box.high[1] +=
        static_cast<float>(settings_.height_voxels + settings_.climb_voxels + 2) * height_;
    if ((box.high[1] - box.low[1]) / height_ > RC_SPAN_MAX_HEIGHT) {
      fail(
          fmt::format("it spans {:g} in height, which is over {} voxels; give --voxel a larger "
                      "height, or --exclude what is far above or below",
                      box.high[1] - box.low[1], RC_SPAN_MAX_HEIGHT));
    }
    const float side = static_cast<float>(settings_.tile_voxels) * width_;
    const float border = static_cast<float>(settings_.border_voxels) * width_;
    for (const auto& [axis, number] : {std::pair(0, tile_.column), std::pair(2, tile_.row)}) {
      const float start = origin[axis] + static_cast<float>(number) * side;
      box.low[axis] = start - border;
      box.high[axis] = start + side + border;
    }
    return box;
  }

  void find_open_space(rcCompactHeightfield& field) {
    const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    const int side = settings_.tile_voxels + 2 * settings_.border_voxels;
    const int climb = settings_.climb_voxels;
    const auto [low, high] = box();
    require(
        rcCreateHeightfield(this, *solid, side, side, low.data(), high.data(), width_, height_));
    for (const uint32_t number : tile_.triangles) {
      const auto& [corners, area, is_level_enough] = level_.triangles[number];
      require(rcRasterizeTriangle(
          this, level_.vertices[corners[0]].data(), level_.vertices[corners[1]].data(),
          level_.vertices[corners[2]].data(), is_level_enough ? RC_WALKABLE_AREA : RC_NULL_AREA,
          *solid, climb));
    }
    rcFilterLowHangingWalkableObstacles(this, climb, *solid);
    rcFilterLedgeSpans(this, settings_.height_voxels, climb, *solid);
    rcFilterWalkableLowHeightSpans(this, settings_.height_voxels, *solid);
    require(rcBuildCompactHeightfield(this, settings_.height_voxels, climb, *solid, field));
  }

  TileGround ground_of(const rcPolyMeshDetail& detail, const TileAreas& areas,
                       double base_voxels) const {
    // Recast's floats are a little off the corners of voxels, on which most vertices lie.
    const auto voxels = [](double length, double size) {
      const double count = length / size;
      return std::abs(count - std::round(count)) < 1e-3 ? std::round(count) : count;
    };
    const double border = settings_.border_voxels;
    TileGround ground;
    for (int polygon = 0; polygon < detail.nmeshes; ++polygon) {
      const uint32_t* part = &detail.meshes[size_t{4} * polygon];
      const uint32_t first_vertex = part[0], first_triangle = part[2], triangle_count = part[3];
      for (size_t number = first_triangle; number < first_triangle + triangle_count; ++number) {
        VoxelTriangle triangle{};
        for (size_t i = 0; i < 3; ++i) {
          const float* at = &detail.verts[size_t{3} * (first_vertex + detail.tris[4 * number + i])];
          triangle.corners[i] = {border + voxels(at[0], width_), border + voxels(at[2], width_)};
          // Recast lifts its detail mesh a voxel over the spans, which are already rounded up.
          triangle.heights[i] = voxels(at[1], height_) - 1;
        }
        areas.add_parts(triangle, ground);
      }
    }
    for (AreaPart& face : ground) {
      for (pf_position& at : face.corners)
        at = position_of(at.x - border, base_voxels + at.height, at.y - border);
    }
    return ground;
  }

  const BakeLevel& level_;
  const BakeTile& tile_;
  const BakeSettings& settings_;
  float width_, height_;
  std::string last_error_;
};

}  // namespace

TileGround bake_tile(const BakeLevel& level, const BakeTile& tile, const BakeSettings& settings) {
  return TileBaker(level, tile, settings).bake();
}

}  // namespace pf::compiler
