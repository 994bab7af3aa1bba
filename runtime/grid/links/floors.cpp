#include "runtime/grid/links/floors.hpp"

#include <numeric>

namespace pf::rt {
namespace {

// Any further bands are treated as one.
constexpr uint16_t kMostBands = 256;

bool row_is_closed(const BitGrid& open, int32_t y) {
  const uint64_t* words = open.words + open.index({0, y}) / 64;
  return std::all_of(words, words + (open.width + 63) / 64,
                     [](uint64_t word) { return word == 0; });
}

}  // namespace

bool Floors::allocate(const pf_allocator& allocator, const GridView& grid, size_t most_links) {
  return rows_.allocate(allocator, grid.height()) && columns_.allocate(allocator, grid.width()) &&
         votes_.allocate(allocator, most_links);
}

void Floors::find_bands(const BitGrid& open, std::span<Line> lines) {
  uint16_t band = 0;
  for (int32_t at = 0; at < open.height; ++at) {
    const bool closed = row_is_closed(open, at);
    if (!closed && at > 0 && lines[at - 1].closed && band + 1 < kMostBands) ++band;
    lines[at] = {at, band, closed};
  }
}

// Leaves the median vote for each pair of bands, those with the most links last.
void Floors::count_votes(std::span<const Line> lines, std::span<const GridLink> links,
                         std::span<const uint32_t> slots, int32_t Cell::* axis) {
  votes_.clear();
  for (const uint32_t slot : slots) {
    const auto [low, high] = std::minmax(links[slot].from.*axis, links[slot].to.*axis);
    if (lines[low].band != lines[high].band)
      votes_.push({0, lines[low].band, lines[high].band, low - high});
  }
  std::ranges::sort(votes_);
  size_t pairs = 0;
  for (size_t first = 0, end = 0; first < votes_.size(); first = end) {
    while (end < votes_.size() && votes_[end].low == votes_[first].low &&
           votes_[end].high == votes_[first].high) {
      ++end;
    }
    votes_[pairs] = votes_[(first + end) / 2];
    votes_[pairs++].count = static_cast<int32_t>(end - first);
  }
  votes_.resize(pairs);
  std::ranges::sort(votes_);
}

// Bands that a vote has joined move together, and later votes between them are ignored.
void Floors::shift_bands(std::span<Line> lines) const {
  std::array<int32_t, kMostBands> shifts{};
  std::array<uint16_t, kMostBands> groups{};
  std::iota(groups.begin(), groups.end(), uint16_t{0});
  for (size_t index = votes_.size(); index-- > 0;) {
    const Vote& vote = votes_[index];
    const uint16_t moving = groups[vote.high];
    if (moving == groups[vote.low]) continue;
    const int32_t shift = shifts[vote.low] + vote.shift - shifts[vote.high];
    for (size_t band = 0; band <= lines.back().band; ++band) {
      if (groups[band] != moving) continue;
      groups[band] = groups[vote.low];
      shifts[band] += shift;
    }
  }
  for (Line& line : lines) line.place += shifts[line.band];
}

void Floors::stack(const GridView& grid, std::span<const uint32_t> slots) {
  const auto along = [&](const BitGrid& open, std::span<Line> lines, int32_t Cell::* axis) {
    find_bands(open, lines);
    count_votes(lines, grid.links, slots, axis);
    shift_bands(lines);
  };
  along(grid.open.rows, rows_, &Cell::y);
  along(grid.open.columns, columns_, &Cell::x);
}

bool Floors::lines_changed(const GridView& grid, const Rectangle& cells) const {
  for (int32_t y = cells.top; y <= cells.bottom; ++y) {
    if (rows_[y].closed != row_is_closed(grid.open.rows, y)) return true;
  }
  for (int32_t x = cells.left; x <= cells.right; ++x) {
    if (columns_[x].closed != row_is_closed(grid.open.columns, x)) return true;
  }
  return false;
}

}  // namespace pf::rt
