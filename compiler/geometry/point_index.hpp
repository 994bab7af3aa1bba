#pragma once

#include "compiler/geometry/outline.hpp"

namespace pf::compiler {

/// Finds the points near a segment.
class PointIndex {
 public:
  struct Item {
    MeshPoint at;
    uint32_t id;
  };

  explicit PointIndex(std::vector<Item> items);

  /// The points within `reach` of the segment, in order along it. The ends may be one point.
  std::vector<Item> near(MeshPoint from, MeshPoint to, double reach) const;
  /// Those of them that lie strictly between its ends.
  std::vector<Item> along(MeshPoint from, MeshPoint to, double reach) const;

 private:
  std::pair<int64_t, int64_t> key_of(const Item& item) const {
    return {item.at.y / band_height_, item.at.x};
  }

  std::vector<Item> items_;  ///< By band, then from left to right.
  int64_t band_height_ = 1;
};

}  // namespace pf::compiler
