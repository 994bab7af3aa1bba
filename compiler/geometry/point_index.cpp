#include "compiler/geometry/point_index.hpp"

#include <algorithm>

namespace pf::compiler {

PointIndex::PointIndex(std::vector<Item> items) : items_(std::move(items)) {
  if (items_.empty()) return;
  const auto [low, high] = std::ranges::minmax(items_, {}, [](Item item) { return item.at.y; });
  band_height_ +=
      static_cast<int64_t>((high.at.y - low.at.y) / std::sqrt(static_cast<double>(items_.size())));
  std::ranges::sort(items_, {}, [&](const Item& item) { return key_of(item); });
}

std::vector<PointIndex::Item> PointIndex::near(MeshPoint from, MeshPoint to, double reach) const {
  std::vector<Item> found;
  const auto margin = static_cast<int64_t>(reach) + 1;
  const auto key = [&](const Item& item) { return key_of(item); };
  const int64_t last_band = (std::max(from.y, to.y) + margin) / band_height_;
  for (int64_t band = (std::min(from.y, to.y) - margin) / band_height_; band <= last_band; ++band) {
    const auto span =
        span_in_band(real(from), real(to), static_cast<double>(band * band_height_ - margin),
                     static_cast<double>((band + 1) * band_height_ + margin));
    if (!span) continue;
    const std::pair first(band, static_cast<int64_t>(span->first) - margin);
    const std::pair last(band, static_cast<int64_t>(span->second) + margin);
    for (auto item = std::ranges::lower_bound(items_, first, {}, key);
         item != items_.end() && key(*item) <= last; ++item) {
      if (distance_to_segment(real(from), real(to), real(item->at)) <= reach) {
        found.push_back(*item);
      }
    }
  }
  std::ranges::sort(found, {},
                    [&](Item item) { return std::pair(dot(item.at - from, to - from), item.id); });
  return found;
}

std::vector<PointIndex::Item> PointIndex::along(MeshPoint from, MeshPoint to, double reach) const {
  std::vector<Item> found = near(from, to, reach);
  std::erase_if(found, [&](Item item) {
    return dot(item.at - from, to - from) <= 0 || dot(item.at - to, from - to) <= 0;
  });
  return found;
}

}  // namespace pf::compiler
