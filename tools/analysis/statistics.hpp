#pragma once

#include <optional>
#include <span>

namespace pf::compiler {

/// The mean of the values that are present, or nothing if none is.
std::optional<double> mean_of(std::span<const std::optional<double>> values);

/// Pearson's coefficient, over the pairs with both values. Nothing for fewer than three, or if one
/// side never varies.
std::optional<double> correlation(std::span<const std::optional<double>> xs,
                                  std::span<const std::optional<double>> ys);

/// The c of the least-squares fit `values[x]` = a + bx + cx^2. There are at least three values.
double quadratic_coefficient(std::span<const double> values);

}  // namespace pf::compiler
