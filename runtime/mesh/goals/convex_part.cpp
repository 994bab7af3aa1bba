#include "runtime/mesh/goals/convex_part.hpp"

namespace pf::rt {

HalfPlane ConvexPart::border(size_t index) const {
  if (index < cut_count_) return cuts_[index];
  const MeshEdge& edge = edges_[index - cut_count_];
  return HalfPlane::left_of(edge.from, mesh_->end_of(edge) - edge.from);
}

std::optional<RealPoint> ConvexPart::nearest_to(RealPoint point, RealPoint centre, double radius,
                                                double inset) const {
  // In steps. It is above any rounding error, so that borders in one line do not exclude each
  // other.
  constexpr double kSlack = 1e-4;
  const double apart = length(point - centre);
  RealPoint best = apart <= radius ? point : centre + (point - centre) * (radius / apart);
  for (size_t index = 0; index < cut_count_ + edges_.size(); ++index) {
    const HalfPlane own = border(index);
    if (own.depth_of(best) >= inset - kSlack) continue;
    const double aside = inset - own.depth_of(centre);
    if (std::abs(aside) > radius) return std::nullopt;
    const RealPoint middle = centre + own.inward * aside;
    const RealPoint along{own.inward.y, -own.inward.x};
    double high = std::sqrt((radius - aside) * (radius + aside));
    double low = -high;
    for (size_t earlier = 0; earlier < index; ++earlier) {
      const HalfPlane other = border(earlier);
      const double lack = inset - kSlack - other.depth_of(middle);
      const double gain = dot(other.inward, along);
      if (gain > 0) low = std::max(low, lack / gain);
      if (gain < 0) high = std::min(high, lack / gain);
      if (low > high || (gain == 0 && lack > 0)) return std::nullopt;
    }
    best = middle + along * std::clamp(dot(point - middle, along), low, high);
  }
  return best;
}

}  // namespace pf::rt
