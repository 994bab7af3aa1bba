#include "runtime/grid/hpa/read_hpa.hpp"

#include "runtime/grid/hpa/hpa_options.hpp"
#include "schema/hpa_generated.h"

namespace pf::rt {
namespace {

bool blocks_are_whole(const HpaView& hpa) {
  for (size_t index = 0; index + 1 < hpa.first_word.size(); ++index) {
    const uint32_t first = hpa.first_word[index];
    if (first >= hpa.words.size() || hpa.words[first] > kMostDoors ||
        hpa.first_word[index + 1] - first != Cluster::word_count(hpa.words[first])) {
      return false;
    }
  }
  return true;
}

// Costs index nothing. If they are false, a query finds that out as it refines.
bool doors_are_sound(const HpaView& hpa, const GridView& grid) {
  bool sound = true;
  for (int32_t level = 0; level < hpa.layout.levels(); ++level) {
    hpa.for_each_cluster(level, [&](const Rectangle& cells, Cluster cluster) {
      for (size_t door = 0; door < cluster.door_count(); ++door) {
        sound &= cells.contains(cluster.door(door)) && grid.open.test(cluster.door(door));
      }
    });
  }
  return sound;
}

}  // namespace

bool read_hpa(const SectionBytes& section, const GridView& grid, HpaView& hpa) {
  const auto* stored = section.root<schema::Hpa>();
  if (stored == nullptr || grid.moves == Moves::kAnyAngle) return false;
  const HpaOptions options{stored->cluster_size(), stored->levels()};
  if (!options.valid() || options.cluster_size == 0 || options.levels == 0) return false;
  hpa = {.layout = choose_layout(grid, options)};
  return bind_lists(stored->first_word(), hpa.layout.cluster_count(), section.trusted,
                    hpa.first_word) &&
         bind_array(stored->words(), hpa.words) && hpa.first_word.back() == hpa.words.size() &&
         (section.trusted || (blocks_are_whole(hpa) && doors_are_sound(hpa, grid)));
}

}  // namespace pf::rt
