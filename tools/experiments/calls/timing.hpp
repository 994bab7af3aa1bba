// Times calls, and prints a row of a Markdown table for each.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "pf/compiler/error.hpp"
#include "pf/pf.hpp"

namespace pf {

inline void require_ok(Status status) {
  if (status != PF_OK) throw compiler::Error(pf_status_name(status));
}

template <class Work>
double microseconds_of(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began)
      .count();
}

/// The median of what `sample` returns in a tenth of a second, and at least five times.
template <class Sample>
double median_of(Sample sample) {
  std::vector<double> samples;
  for (double spent = 0; samples.size() < 5 || spent < 1e5;)
    spent += microseconds_of([&] { samples.push_back(sample()); });
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

inline void print_row(std::string_view call, double microseconds) {
  fmt::print("| {} | {:.3f} |\n", call, microseconds);
}

/// Prints the mean time of `ask(0)` to `ask(count - 1)`, each of which does `parts` things.
template <class Ask>
void time_each(std::string_view call, size_t count, Ask ask, size_t parts = 1) {
  if (count == 0) return;
  const auto pass = [&] {
    for (size_t row = 0; row < count; ++row) ask(row);
  };
  print_row(call,
            median_of([&] { return microseconds_of(pass); }) / static_cast<double>(count * parts));
}

}  // namespace pf
