#pragma once

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// Writes points as positions or as floats, and counts those that do not fit.
class PointWriter {
 public:
  explicit PointWriter(std::span<pf_position> positions) : positions_(positions) {}
  explicit PointWriter(std::span<pf_vector> vectors) : vectors_(vectors) {}

  void add(const pf_position& point) {
    if (count_ < positions_.size()) {
      positions_[count_] = point;
    } else if (count_ < vectors_.size()) {
      vectors_[count_] = {static_cast<float>(point.x), static_cast<float>(point.height),
                          static_cast<float>(point.y)};
    }
    ++count_;
  }
  size_t count() const { return count_; }

 private:
  std::span<pf_position> positions_;
  std::span<pf_vector> vectors_;
  size_t count_ = 0;
};

/// Adds the points between two waypoints that keep the line within `tolerance` of the ground's
/// height, in the source's units. It adds none if the waypoints do not see each other.
void follow_ground(const MeshView& detail, const pf_position& from, const pf_position& to,
                   double tolerance, PointWriter& out);

}  // namespace pf::rt
