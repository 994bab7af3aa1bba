#include "runtime/grid/world/repaired_hpa.hpp"

namespace pf::rt {

bool RepairedHpa::create(const pf_allocator& allocator, const GridView& grid,
                         const HpaView& baked) {
  if (!store_.allocate(allocator, baked.layout) ||
      !builder_.allocate(allocator, baked.layout.size())) {
    return false;
  }
  view_ = baked;
  view_.replaced = store_.blocks();
  if (baked.words.empty()) store_.touch_everything();
  if (!repair(grid)) return false;
  keep();
  return true;
}

bool RepairedHpa::is_as_baked(ClusterId id, std::span<const uint16_t> words) const {
  if (view_.words.empty()) return false;
  const uint32_t* first = &view_.first_word[view_.layout.index(id)];
  return std::ranges::equal(words, view_.words.subspan(first[0], first[1] - first[0]));
}

bool RepairedHpa::repair(const GridView& grid) {
  return store_.repair([&](ClusterId id) {
    const std::span<const uint16_t> words = builder_.build(grid, view_, id);
    // Even if this cluster is as it was, an edit may change which of its doors the parent keeps.
    store_.queue_parent(id);
    return !words.empty() && store_.replace(id, is_as_baked(id, words) ? words.first(0) : words);
  });
}

}  // namespace pf::rt
