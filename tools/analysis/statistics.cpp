#include "tools/analysis/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace pf::compiler {

std::optional<double> mean_of(std::span<const std::optional<double>> values) {
  double sum = 0;
  double count = 0;
  for (const std::optional<double>& value : values) {
    sum += value.value_or(0);
    count += value ? 1 : 0;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<double> correlation(std::span<const std::optional<double>> xs,
                                  std::span<const std::optional<double>> ys) {
  // Welford's updates, which leave exactly zero for a side that never varies.
  double count = 0;
  double mean_x = 0;
  double mean_y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;
  for (size_t index = 0; index < xs.size(); ++index) {
    if (!xs[index] || !ys[index]) continue;
    const double dx = *xs[index] - mean_x;
    const double dy = *ys[index] - mean_y;
    ++count;
    mean_x += dx / count;
    mean_y += dy / count;
    xx += dx * (*xs[index] - mean_x);
    yy += dy * (*ys[index] - mean_y);
    xy += dx * (*ys[index] - mean_y);
  }
  if (count < 3 || xx == 0 || yy == 0) return std::nullopt;
  return std::clamp(xy / std::sqrt(xx * yy), -1.0, 1.0);
}

// Projects onto the parabola that is orthogonal to every line over 0, 1, 2 and so on.
double quadratic_coefficient(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  double along = 0;
  double norm = 0;
  for (size_t index = 0; index < values.size(); ++index) {
    const double x = static_cast<double>(index) - (count - 1) / 2;
    const double parabola = x * x - (count * count - 1) / 12;
    along += parabola * values[index];
    norm += parabola * parabola;
  }
  return along / norm;
}

}  // namespace pf::compiler
