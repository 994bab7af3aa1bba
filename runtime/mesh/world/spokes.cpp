#include "runtime/mesh/world/spokes.hpp"

#include <optional>

namespace pf::rt {
namespace {

// Points are counted on past the end of the border, and of the outline, for less than three laps.
size_t wrapped(size_t index, size_t size) {
  index -= index >= size ? size : 0;
  return index - (index >= size ? size : 0);
}

class SpokeCutter {
 public:
  SpokeCutter(std::span<const Patch::Side> border, const Outline& outline,
              GrowingList<Patch::Side>& sides, GrowingList<uint32_t>& ends)
      : border_(border), outline_(outline), sides_(sides), ends_(ends) {}

  bool run() {
    size_t first = 0;
    while (first < border_.size() && !is_covered(first)) ++first;
    if (first == border_.size()) return cut_ring();
    // Each stretch of the border that lies outside the outline bounds ground of its own.
    const size_t end = first + border_.size();
    for (size_t exit = first; exit < end; ++exit) {
      if (is_covered(exit + 1)) continue;
      size_t entry = exit + 2;
      while (!is_covered(entry)) ++entry;
      if (!is_covered(entry + 1) || !cut_stretch(exit, entry)) return false;
      exit = entry - 1;
    }
    return true;
  }

 private:
  struct Spoke {
    MeshPoint corner;
    size_t point;  ///< Of the border. If that is the corner too, the spoke has no length.
  };

  const Patch::Side& border_side(size_t point) const {
    return border_[wrapped(point, border_.size())];
  }
  MeshPoint at(size_t point) const { return border_side(point).from; }
  const OutlineSide& side(size_t index) const {
    return outline_.sides[wrapped(index, outline_.sides.size())];
  }
  bool is_covered(size_t point) const { return outline_.holds(at(point), kCoverSteps); }

  // The side of the outline that a point lies on, clear of its ends.
  std::optional<size_t> side_under(MeshPoint point) const {
    for (size_t index = 0; index < outline_.sides.size(); ++index) {
      const auto& [from, to, span] = side(index);
      const auto aside = static_cast<double>(side_of(from, to, point));
      if (std::abs(aside) > kSlackSteps * span) continue;
      const auto progress = static_cast<double>(dot(to - from, point - from));
      if (progress > kCoverSteps * span && progress < (span - kCoverSteps) * span) return index;
    }
    return std::nullopt;
  }

  // Adds the piece between the last spoke and this one, and returns whether it is convex.
  bool add_spoke(Spoke next) {
    const size_t first = sides_.size();
    if (last_.corner != at(last_.point)) {
      sides_.add({last_.corner, inward_, kNoEdge});
      if (inward_ != kNoEdge) sides_[inward_].twin = static_cast<uint32_t>(first);
    }
    for (size_t point = last_.point; point < next.point; ++point) sides_.add(border_side(point));
    inward_ = kNoEdge;
    if (next.corner != at(next.point)) {
      inward_ = static_cast<uint32_t>(sides_.size());
      sides_.add({at(next.point), kNoEdge, kNoEdge});
    }
    if (next.corner != last_.corner) sides_.add({next.corner, kNoEdge, kNoEdge});
    ends_.add(static_cast<uint32_t>(sides_.size()));
    last_ = next;
    return is_convex(sides_.size() - first,
                     [&](size_t index) { return sides_[first + index].from; });
  }

  // One spoke is enough if it lies outside both of the corner's sides, and the shortest is taken.
  // Where the border has no such point, two go to the ends of the edge that lies there.
  bool add_spokes_of(const OutlineSide& in, const OutlineSide& out, size_t last_point) {
    const auto is_outside = [&](const OutlineSide& of, size_t point) {
      return side_of(of.from, of.to, at(point)) < 0;
    };
    size_t point = last_.point;
    while (point <= last_point && !is_outside(out, point)) ++point;
    if (point > last_point) return false;
    if (!is_outside(in, point))
      return point > last_.point && add_spoke({out.from, point - 1}) &&
             add_spoke({out.from, point});
    const auto reach = [&](size_t to) { return dot(at(to) - out.from, at(to) - out.from); };
    while (point < last_point && is_outside(in, point + 1) && is_outside(out, point + 1) &&
           reach(point + 1) < reach(point))
      ++point;
    return add_spoke({out.from, point});
  }

  bool cut_ring() {
    const size_t count = outline_.sides.size();
    for (size_t corner = 0; corner < count; ++corner) {
      for (size_t point = 0; point < border_.size(); ++point) {
        if (side_of(side(corner).from, side(corner).to, at(point)) >= 0 ||
            side_of(side(corner + 1).from, side(corner + 1).to, at(point)) >= 0) {
          continue;
        }
        const Spoke first = last_ = {side(corner).to, point};
        for (size_t in = corner + 1; in < corner + count; ++in) {
          if (!add_spokes_of(side(in), side(in + 1), point + border_.size())) return false;
        }
        if (!add_spoke({first.corner, point + border_.size()})) return false;
        sides_[0].twin = inward_;
        sides_[inward_].twin = 0;
        return true;
      }
    }
    return false;
  }

  // The border leaves the outline at one of its points, and comes back at another.
  bool cut_stretch(size_t exit, size_t entry) {
    const std::optional<size_t> first = side_under(at(exit));
    const std::optional<size_t> last = side_under(at(entry));
    if (!first || !last) return false;
    const bool laps = *last < *first || (*last == *first && dot(side(*first).to - side(*first).from,
                                                                at(entry) - at(exit)) < 0);
    const size_t end = *last + (laps ? outline_.sides.size() : 0);
    corners_ += end - *first;
    if (corners_ > outline_.sides.size()) return false;
    last_ = {at(exit), exit};
    for (size_t in = *first; in < end; ++in) {
      if (!add_spokes_of(side(in), side(in + 1), entry - 1)) return false;
    }
    return add_spoke({at(entry), entry});
  }

  std::span<const Patch::Side> border_;
  const Outline& outline_;
  GrowingList<Patch::Side>& sides_;
  GrowingList<uint32_t>& ends_;
  Spoke last_{};
  uint32_t inward_ = kNoEdge;  ///< The last spoke's side that runs from the border to the outline.
  size_t corners_ = 0;         ///< That stretches have taken.
};

}  // namespace

// Convex pieces that fit together along the spokes cover just the ground between the two. So their
// being convex is the only proof that is needed.
bool cut_by_spokes(std::span<const Patch::Side> border, const Outline& outline,
                   GrowingList<Patch::Side>& sides, GrowingList<uint32_t>& ends) {
  return SpokeCutter(border, outline, sides, ends).run();
}

}  // namespace pf::rt
