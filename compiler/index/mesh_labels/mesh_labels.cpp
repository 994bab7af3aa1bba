// Makes hub labels for the points of a mesh from those of its corners. Each corner casts cones of
// sight into the faces around it. A face's label takes the entries of the corners that see into it,
// each with the cone in which it may be used, less those that no point of the face needs. A large
// face with a long label is split into regions by a k-d tree, where that saves queries enough.
//
// This follows Du, Shen and Cheema, "Ultrafast Euclidean Shortest Path Computation Using Hub
// Labeling", 2023, with faces in place of grid cells and exact cones in place of sight tests.
#include "compiler/index/mesh_labels/mesh_labels.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <map>
#include <unordered_map>

#include "compiler/base/random.hpp"
#include "compiler/index/mesh_labels/region_pruner.hpp"

namespace pf::compiler {
namespace {

// A region is halved while its label has more entries than this ...
constexpr size_t kShortLabel = 64;
// ... and it has more than its share of the ground, and so of the queries. A mesh of few faces
// has room for finer shares.
constexpr double kMostShares = 6000;
constexpr double kFewestShares = 256;

constexpr uint64_t kWorkPerPrunedWay = 300;

// The halves are kept apart if, for each entry that this adds to the artifact, the average query
// reads this many fewer. The price rises with the labels' size, since large ones leave the cache.
double price_of_entry(const HubLabels& corners) {
  return std::max(1e-4, 3.5e-9 * static_cast<double>(corners.entry_count));
}

// A cone is split at every vertex that it passes, even one that hides nothing. This joins such
// halves where they enter the same face again.
void join_neighbours(std::vector<CornerSight::FaceInSight>& seen) {
  // The cones that enter one face lie within a half turn, so they have an order.
  std::ranges::sort(seen, [](const auto& a, const auto& b) {
    if (a.face != b.face) return a.face < b.face;
    const int64_t turn = cross(a.wedge.right, b.wedge.right);
    return (turn != 0 ? turn : cross(a.wedge.left, b.wedge.left)) > 0;
  });
  size_t kept = 0;
  for (const CornerSight::FaceInSight& one : seen) {
    if (kept > 0 && seen[kept - 1].face == one.face &&
        seen[kept - 1].wedge.left == one.wedge.right) {
      seen[kept - 1].wedge.left = one.wedge.left;
    } else {
      seen[kept++] = one;
    }
  }
  seen.resize(kept);
}

Lists<FaceCone> cones_by_face(const rt::MeshView& mesh) {
  const CornerSight sight(mesh);
  std::vector<std::vector<std::pair<uint32_t, FaceCone>>> by_corner(mesh.corners.size());
  tbb::parallel_for(Vertex{0}, static_cast<Vertex>(by_corner.size()), [&](Vertex corner) {
    for (const Flank flank : {Flank::kWallOut, Flank::kWallIn}) {
      std::vector<CornerSight::FaceInSight> seen = sight.look(corner, flank).faces;
      join_neighbours(seen);
      for (const auto& [face, wedge] : seen)
        by_corner[corner].push_back({face, {corner, flank, wedge}});
    }
  });
  return group_into_lists(
      mesh.face_count(), Lists<std::pair<uint32_t, FaceCone>>::joined(by_corner).items,
      [](const auto& one) { return one.first; }, [](const auto& one) { return one.second; });
}

// How many ways all faces start with, before any is pruned, judged from a sample of the corners.
double offered_ways(const rt::MeshView& mesh, const HubLabels& labels) {
  constexpr size_t kSampledCorners = 128;
  const CornerSight sight(mesh);
  const size_t count = std::min(kSampledCorners, mesh.corners.size());
  Random random(1);
  double ways = 0;
  for (size_t drawn = 0; drawn < count; ++drawn) {
    const Vertex corner = random.below(mesh.corners.size());
    for (const Flank flank : {Flank::kWallOut, Flank::kWallIn}) {
      std::vector<CornerSight::FaceInSight> seen = sight.look(corner, flank).faces;
      join_neighbours(seen);
      for (size_t side = 0; side < labels.side_count; ++side)
        ways += static_cast<double>(seen.size() * labels.labels[side][corner].size());
    }
  }
  return count == 0 ? 0
                    : ways * static_cast<double>(mesh.corners.size()) / static_cast<double>(count);
}

// Numbers the points that the cones' rays pass through.
class RayPoints {
 public:
  RayPoints(const rt::MeshView& mesh, std::span<const FaceCone> cones) {
    for (const rt::MeshCorner& corner : mesh.corners) {
      numbers_.try_emplace(key_of(corner.at), points_.size());
      points_.push_back(corner.at);
    }
    for (const FaceCone& cone : cones) {
      for (const MeshPoint ray : {cone.wedge.right, cone.wedge.left}) {
        const MeshPoint point = points_[cone.corner] + ray;
        if (numbers_.try_emplace(key_of(point), points_.size()).second) points_.push_back(point);
      }
    }
  }

  const std::vector<MeshPoint>& all() const { return points_; }

  // A cone's visibility mask. It names only the rays that cut the region, so all the cones that
  // cover the whole region share one mask.
  uint64_t mask_of(const FaceCone& cone, std::span<const rt::MeshEdge> face,
                   const Convex& region) const {
    const MeshPoint apex = points_[cone.corner];
    const auto number = [&](MeshPoint ray, MeshPoint line) -> uint64_t {
      const auto is_inside = [&](const rt::MeshEdge& edge) {
        return cross(line, edge.from - apex) >= 0;
      };
      const bool covers =
          std::ranges::all_of(face, is_inside) || HalfPlane(real(apex), real(line)).holds(region);
      return covers ? cone.corner : numbers_.at(key_of(apex + ray));
    };
    const rt::ConeMask mask{cone.corner, number(cone.wedge.right, cone.wedge.right),
                            number(cone.wedge.left, -cone.wedge.left)};
    return mask.right == mask.apex && mask.left == mask.apex ? 0 : mask.packed();
  }

 private:
  static uint64_t key_of(MeshPoint point) { return std::bit_cast<uint64_t>(point); }

  std::vector<MeshPoint> points_;
  std::unordered_map<uint64_t, uint32_t> numbers_;
};

// A face's k-d tree, with its own numbers for nodes and regions.
struct FaceLabels {
  std::vector<rt::MeshSplit> splits{1};
  std::array<std::vector<RegionLabel>, 2> regions;
  uint64_t work = 0;
};

struct Job {
  const rt::MeshView& mesh;
  const HubLabels& corners;
  const Lists<FaceCone>& cones;
  const RayPoints& rays;
  double ground;  // The mesh's area.
  double least_area;
};

class FaceLabeller {
 public:
  explicit FaceLabeller(const Job& job)
      : job_(job), pruner_(job.mesh, job.corners), radii_(job.corners.hubs.size()) {}

  FaceLabels label(uint32_t face, const Convex& area) {
    cones_ = job_.cones[face];
    edges_ = job_.mesh.edges_of(face);
    Ways ways;
    for (size_t side = 0; side < job_.corners.side_count; ++side) {
      ways[side] = pruner_.taut_ways(static_cast<Side>(side), cones_);
    }
    divide(0, area, std::move(ways));
    return std::exchange(result_, {});
  }

  const std::vector<double>& radii() const { return radii_; }

 private:
  using Ways = std::array<std::vector<Way>, 2>;

  // The ways that a region needs, and what it costs to store and to read them.
  struct Part {
    Ways ways;
    double price;
  };

  // Pruning is tighter in a small region, so a large one takes the ways that its halves need, even
  // if it then turns out cheaper to keep whole.
  Part divide(size_t node, const Convex& region, Ways ways) {
    for (size_t side = 0; side < job_.corners.side_count; ++side) {
      result_.work += kWorkPerPrunedWay * ways[side].size();
      pruner_.prune(static_cast<Side>(side), cones_, region, ways[side]);
    }
    const size_t split_count = result_.splits.size();
    const size_t region_count = result_.regions[kForward].size();
    Part part{std::move(ways), INFINITY};
    if (part.ways[kForward].size() > kShortLabel && area_of(region) > job_.least_area)
      part = halve(node, region, std::move(part.ways));
    const auto entries = static_cast<double>(part.ways[kForward].size());
    const double price = entries * (area_of(region) / job_.ground + price_of_entry(job_.corners));
    if (part.price < price) return part;

    result_.splits.resize(split_count);
    result_.splits[node] = {.index = static_cast<uint32_t>(region_count)};
    for (size_t side = 0; side < job_.corners.side_count; ++side) {
      result_.regions[side].resize(region_count);
      result_.regions[side].push_back(label_of(part.ways[side], region));
    }
    return {std::move(part.ways), price};
  }

  static std::vector<Way> joined(const std::vector<Way>& first, const std::vector<Way>& second) {
    const auto name = [](const Way& way) { return std::pair(way.cone, way.hub); };
    std::vector<Way> ways;
    std::ranges::merge(first, second, std::back_inserter(ways), {}, name, name);
    for (size_t i = 1; i < ways.size(); ++i) {
      if (name(ways[i - 1]) == name(ways[i]))
        ways[i - 1].longest = std::max(ways[i - 1].longest, ways[i].longest);
    }
    ways.erase(std::ranges::unique(ways, {}, name).begin(), ways.end());
    return ways;
  }

  Part halve(size_t node, const Convex& region, Ways ways) {
    const auto [left, right] = std::ranges::minmax(region, {}, &RealPoint::x);
    const auto [low, high] = std::ranges::minmax(region, {}, &RealPoint::y);
    const bool by_x = right.x - left.x >= high.y - low.y;
    const MeshPoint middle = rounded(RealPoint{left.x + right.x, low.y + high.y} * 0.5);
    const auto first = static_cast<uint32_t>(result_.splits.size());
    result_.splits[node] = by_x ? rt::MeshSplit{middle.x, rt::MeshSplit::kByX, first}
                                : rt::MeshSplit{middle.y, rt::MeshSplit::kByY, first};
    result_.splits.resize(first + 2);
    const RealPoint line = by_x ? RealPoint{0, 1} : RealPoint{-1, 0};
    Convex half;
    HalfPlane(real(middle), line).clip(region, half);
    const Part one = divide(first, half, ways);
    HalfPlane(real(middle), line * -1).clip(region, half);
    const Part other = divide(first + 1, half, std::move(ways));
    return {{joined(one.ways[kForward], other.ways[kForward]),
             joined(one.ways[kBackward], other.ways[kBackward])},
            one.price + other.price};
  }

  RegionLabel label_of(const std::vector<Way>& ways, const Convex& region) {
    RegionLabel label;
    std::map<uint64_t, uint64_t> places;
    label.entries.reserve(ways.size());
    for (const Way& way : ways) {
      const uint64_t mask = job_.rays.mask_of(cones_[way.cone], edges_, region);
      const auto [place, is_new] = places.try_emplace(mask, label.masks.size());
      if (is_new) label.masks.push_back(mask);
      label.entries.push_back({way.hub, way.node, place->second});
      radii_[way.hub] = std::max(radii_[way.hub], way.longest);
    }
    return label;
  }

  const Job& job_;
  RegionPruner pruner_;
  std::vector<double> radii_;  // Each hub's radius, in lattice steps.
  std::span<const FaceCone> cones_;
  std::span<const rt::MeshEdge> edges_;
  FaceLabels result_;
};

void append(uint32_t face, FaceLabels own, MeshLabels& all) {
  const auto first_region = static_cast<uint32_t>(all.labels.regions[kForward].size());
  const auto root = static_cast<uint32_t>(all.splits.size()) - 1;
  for (rt::MeshSplit& split : own.splits) {
    split.index += split.kind == rt::MeshSplit::kRegion ? first_region : root;
  }
  all.splits[face] = own.splits[0];
  all.splits.insert(all.splits.end(), own.splits.begin() + 1, own.splits.end());
  for (const Side side : {kForward, kBackward}) {
    std::ranges::move(own.regions[side], std::back_inserter(all.labels.regions[side]));
  }
}

// A long query reads only the entries of hubs with a large radius, so their visibility masks are
// put first.
void order_masks(RegionLabel& label, const std::vector<Cost>& radii) {
  std::ranges::sort(label.entries, std::greater(), [&](const RegionEntry& entry) {
    return std::pair(radii[entry.hub], entry.detail);
  });
  const std::vector<uint64_t> masks = std::exchange(label.masks, {});
  std::vector<uint64_t> places(masks.size(), UINT64_MAX);
  for (RegionEntry& entry : label.entries) {
    if (places[entry.detail] == UINT64_MAX) {
      places[entry.detail] = label.masks.size();
      label.masks.push_back(masks[entry.detail]);
    }
    entry.detail = places[entry.detail];
  }
}

}  // namespace

std::optional<MeshLabels> label_mesh(const rt::MeshView& mesh, const HubLabels& corners,
                                     uint64_t most_bytes, WorkMeter& meter,
                                     const Progress::Report& report) {
  const Work offering = meter.is_limited() ? kWorkPerOfferedWay * offered_ways(mesh, corners) : 0;
  if (!meter.affords(offering)) return std::nullopt;
  meter.spend(offering);
  const Lists<FaceCone> cones = cones_by_face(mesh);
  const RayPoints rays(mesh, cones.items);
  if (rays.all().size() > rt::ConeMask::kMask) return std::nullopt;
  std::vector<Convex> areas(mesh.face_count());
  double ground = 0;
  for (uint32_t face = 0; face < areas.size(); ++face) {
    for (const rt::MeshEdge& edge : mesh.edges_of(face)) areas[face].push_back(real(edge.from));
    ground += area_of(areas[face]);
  }

  const double shares = std::max(kMostShares - mesh.face_count(), kFewestShares);
  const Job job{mesh, corners, cones, rays, ground, std::max(ground / shares, 1e4)};
  tbb::enumerable_thread_specific<FaceLabeller> labellers([&] { return FaceLabeller(job); });
  std::vector<FaceLabels> faces(mesh.face_count());
  std::atomic<uint64_t> least_bytes = 0;
  std::atomic<uint64_t> work = 0;
  Progress progress(report, "labelling faces", faces.size());
  // Each pass takes faces from all over the mesh, so the first few passes predict the total size.
  // A few faces can be much work too, if they hold many links.
  const uint32_t passes =
      std::max({mesh.face_count() / 100, std::min(mesh.face_count() / 3, 16U), 1U});
  double faces_done = 0;
  double ground_done = 0;
  for (uint32_t pass = 0; pass < passes; ++pass) {
    tbb::parallel_for(pass, mesh.face_count(), passes, [&](uint32_t face) {
      if (least_bytes > most_bytes) return;
      faces[face] = labellers.local().label(face, areas[face]);
      for (const auto& side : faces[face].regions) {
        for (const RegionLabel& region : side)
          least_bytes += 4 * region.entries.size() + 8 * region.masks.size();
      }
      work += faces[face].work;
      progress.advance();
    });
    for (uint32_t face = pass; face < mesh.face_count(); face += passes) {
      ++faces_done;
      ground_done += area_of(areas[face]);
    }
    // A small sample may hold one of a few wide faces, whose work follows their area.
    const double share = faces_done < 100
                             ? std::max(faces_done / mesh.face_count(), ground_done / ground)
                             : faces_done / mesh.face_count();
    const double scale = 1 / share / (1 + 4 / std::sqrt(faces_done));
    if (least_bytes > most_bytes ||
        static_cast<double>(least_bytes) * scale > static_cast<double>(most_bytes))
      return std::nullopt;
    if (pass + 1 < passes && !meter.affords(static_cast<Work>(work) * scale)) return std::nullopt;
  }

  MeshLabels result{.labels = {.side_count = corners.side_count,
                               .trees = corners.trees,
                               .radii = std::vector<Cost>(corners.hubs.size())},
                    .splits = std::vector<rt::MeshSplit>(faces.size()),
                    .ray_points = rays.all()};
  for (uint32_t face = 0; face < faces.size(); ++face) append(face, std::move(faces[face]), result);
  for (const FaceLabeller& labeller : labellers) {
    for (size_t hub = 0; hub < corners.hubs.size(); ++hub) {
      const auto radius = static_cast<Cost>((labeller.radii()[hub] + 1) * rt::kCostPerStep);
      result.labels.radii[hub] = std::max(result.labels.radii[hub], radius);
    }
  }
  for (std::vector<RegionLabel>& regions : result.labels.regions) {
    tbb::parallel_for_each(regions,
                           [&](RegionLabel& label) { order_masks(label, result.labels.radii); });
  }
  return result;
}

}  // namespace pf::compiler
