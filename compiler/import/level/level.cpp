#include "compiler/import/level/level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/import/limits.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {

CellArea joined(const CellArea& a, const CellArea& b) {
  if (a.width == 0) return b;
  if (b.width == 0) return a;
  const int32_t x = std::min(a.x, b.x);
  const int32_t y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

Run clipped(const Run& run, const CellArea& area) {
  const int32_t first = std::max(run.x, area.x);
  const int32_t end = std::min(run.x + run.length, area.x + area.width);
  const bool is_inside = run.y >= area.y && run.y < area.y + area.height && first < end;
  return {first, run.y, is_inside ? end - first : 0};
}

std::string offset_caveat(const std::string& layer, double x_pixels, double y_pixels) {
  return fmt::format("layer {} is offset by {},{} pixels, which is taken to the nearest cell",
                     layer, x_pixels, y_pixels);
}

Mark& Level::add_mark(const Labels& labels, Mark mark) {
  for (const Label& label : labels) {
    Choice& choice = choices[label.selector][label.scope];
    choice.role = std::max(choice.role, label.role);
    choice.remark = label.remark;
    choice.marks.push_back(marks.size());
  }
  return marks.emplace_back(std::move(mark));
}

void Level::set_area(const CellArea& wanted) {
  if (wanted.width == 0 || wanted.height == 0) throw InputError(file, "it has no cells");
  if (wanted.width > kMaxGridSide || wanted.height > kMaxGridSide) {
    throw InputError(file, fmt::format("it spans {}x{} cells; the limit is {} a side", wanted.width,
                                       wanted.height, kMaxGridSide));
  }
  area = wanted;
}

void CellSorter::add_run(uint32_t value, Run run) {
  if (clip_) run = clipped(run, *clip_);
  if (run.length == 0) return;
  const auto [entry, is_new] = marks_.try_emplace(value);
  if (is_new) {
    if (marks_.size() > kMaxLayerValues) {
      throw InputError(level_.file,
                       fmt::format("it has more than {} different colours, tiles or values on one "
                                   "layer; export a mask with one for each kind of ground",
                                   kMaxLayerValues));
    }
    entry->second = make_mark_(value);
  }
  if (entry->second != nullptr) entry->second->runs.push_back(run);
}

void CellSorter::add_row(int32_t x, int32_t y, std::span<const uint32_t> values, int32_t scale) {
  const auto count = static_cast<int32_t>(values.size());
  for (int32_t first = 0, end = 0; first < count; first = end) {
    while (end < count && values[end] == values[first]) ++end;
    for (int32_t row = y; row < y + scale; ++row) {
      add_run(values[first], {x + first * scale, row, (end - first) * scale});
    }
  }
}

}  // namespace pf::compiler
