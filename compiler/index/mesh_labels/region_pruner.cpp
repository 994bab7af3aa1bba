#include "compiler/index/mesh_labels/region_pruner.hpp"

#include <limits>
#include <utility>

namespace pf::compiler {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();
constexpr double kUnset = -1;
constexpr size_t kMostSamples = 6;

double steps_in(Cost cost) { return static_cast<double>(cost) / rt::kCostPerStep; }

// The part of a cone from which a path that goes on along `onward` wraps round the corner.
std::optional<rt::Wedge> taut_part(const rt::MeshCorner& corner, const FaceCone& cone,
                                   MeshPoint onward) {
  if (corner.wall_out == MeshPoint{} || onward == MeshPoint{}) return cone.wedge;
  rt::Wedge wedge = cone.wedge;
  if (cone.flank == Flank::kWallOut) {
    if (!rt::Wedge{-corner.wall_out, corner.wall_in}.holds(onward)) return std::nullopt;
    if (cross(-onward, wedge.left) > 0) wedge.left = -onward;
  } else {
    if (!rt::Wedge{corner.wall_out, -corner.wall_in}.holds(onward)) return std::nullopt;
    if (cross(wedge.right, -onward) > 0) wedge.right = -onward;
  }
  // Cones include their rays, so the neighbours of one with no width serve its points.
  return cross(wedge.right, wedge.left) > 0 ? std::optional(wedge) : std::nullopt;
}

// Where the line from a point inside the area towards `target` leaves it, or else `target`.
RealPoint exit_towards(const Convex& area, RealPoint inside, RealPoint target) {
  double share = 1;
  RealPoint from = area.back();
  for (const RealPoint to : area) {
    const double here = std::max(cross(to - from, inside - from), 0.0);
    const double there = cross(to - from, target - from);
    if (there < 0) share = std::min(share, here / (here - there));
    from = to;
  }
  return inside + (target - inside) * share;
}

}  // namespace

RegionPruner::RegionPruner(const rt::MeshView& mesh, const HubLabels& labels)
    : mesh_(mesh),
      labels_(labels),
      margin_(2 + steps_in(2 * mesh.corners.size())),
      direct_(labels.hubs.size(), {kFar}),
      rivals_(labels.hubs.size(), {kUnset}) {}

std::vector<Way> RegionPruner::taut_ways(Side side, std::span<const FaceCone> cones) const {
  std::vector<Way> ways;
  for (uint32_t cone = 0; cone < cones.size(); ++cone) {
    const rt::MeshCorner& corner = mesh_.corners[cones[cone].corner];
    for (const LabelEntry& entry : labels_.label(side, cones[cone].corner)) {
      const Tree& tree = labels_.trees[side][entry.hub];
      const MeshPoint onward = mesh_.corners[tree[tree[entry.node].parent].vertex].at - corner.at;
      if (const auto wedge = taut_part(corner, cones[cone], onward)) {
        ways.push_back({cone, entry.hub, entry.node, *wedge, steps_in(entry.cost)});
      }
    }
  }
  return ways;
}

void RegionPruner::prune(Side side, std::span<const FaceCone> cones, const Convex& region,
                         std::vector<Way>& ways) {
  side_ = side;
  cones_ = cones;
  region_ = &region;
  const RealPoint centre = centre_of(region);
  prune_from(centre, ways);
  const size_t samples = std::min(region.size(), kMostSamples);
  for (size_t i = 0; i < samples; ++i) {
    prune_from(centre + (region[i * region.size() / samples] - centre) * 0.9, ways);
  }
  std::erase_if(ways, [&](Way& way) {
    way.longest = 0;
    for (const RealPoint point : part_for(way)) {
      way.longest = std::max(way.longest, way.rest + length(point - real(apex_of(way.cone))));
    }
    return part_.empty();
  });
}

void RegionPruner::prune_from(RealPoint sample, std::vector<Way>& ways) {
  const Convex point{sample};
  std::vector<uint32_t> hubs;
  uint32_t cone = UINT32_MAX;
  double distance = 0;
  for (const Way& way : ways) {
    if (std::exchange(cone, way.cone) != way.cone) {
      const bool in_sight = right_bound(apex_of(cone), cones_[cone].wedge).holds(point) &&
                            left_bound(apex_of(cone), cones_[cone].wedge).holds(point);
      distance = in_sight ? length(sample - real(apex_of(cone))) : kFar;
    }
    if (distance + way.rest < direct_[way.hub].total)
      direct_[way.hub] = {distance + way.rest, cone};
    hubs.push_back(way.hub);
  }
  std::erase_if(ways, [&](const Way& way) { return is_beaten(way, rival_for(way.hub), sample); });
  for (const uint32_t hub : hubs) {
    direct_[hub].total = kFar;
    rivals_[hub].total = kUnset;
  }
}

RegionPruner::Rival RegionPruner::rival_for(uint32_t hub) {
  Rival& rival = rivals_[hub];
  if (rival.total != kUnset) return rival;
  Rival best{kFar};
  for (const LabelEntry& entry : labels_.label(opposite(side_), labels_.hubs[hub])) {
    const double total = direct_[entry.hub].total + steps_in(entry.cost);
    if (total < best.total) best = {total, direct_[entry.hub].cone};
  }
  return rival = best;
}

const Convex& RegionPruner::part_for(const Way& way) {
  right_bound(apex_of(way.cone), way.wedge).clip(*region_, half_);
  left_bound(apex_of(way.cone), way.wedge).clip(half_, part_);
  return part_;
}

// Whether the rival is shorter from every point that may take the way.
bool RegionPruner::is_beaten(const Way& way, const Rival& rival, RealPoint sample) {
  const RealPoint corner = real(apex_of(way.cone));
  if (way.rest + length(sample - corner) <= rival.total + margin_ && rival.cone == way.cone) {
    return false;
  }
  const Convex& part = part_for(way);
  if (part.empty()) return true;
  if (rival.total == kFar) return false;
  // Points that cannot see the rival's corner can join its path inside the region.
  const MeshPoint apex = apex_of(rival.cone);
  const bool in_sight = right_bound(apex, cones_[rival.cone].wedge).nearly_holds(part) &&
                        left_bound(apex, cones_[rival.cone].wedge).nearly_holds(part);
  const RealPoint joint = in_sight ? real(apex) : exit_towards(*region_, sample, real(apex));
  const double lead = way.rest - (rival.total - length(sample - joint)) - margin_;
  // The points from which the rival wins form a convex area if its corner is the further from the
  // hub. Otherwise, the distance to the way's corner is measured along one fixed direction. That
  // understates it, which is safe, and gives a convex area again.
  const RealPoint along = centre_of(part) - corner;
  const RealPoint direction = along * (1 / std::max(length(along), 1.0));
  return lead > length(joint - corner) || std::ranges::all_of(part, [&](RealPoint point) {
           const double own = lead <= 0 ? length(point - corner) : dot(point - corner, direction);
           return own + lead > length(point - joint);
         });
}

}  // namespace pf::compiler
