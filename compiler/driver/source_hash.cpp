#include <array>

#include "pf/compiler/compile.hpp"
#include "runtime/base/checksum.hpp"

namespace pf::compiler {
namespace {

class Hasher {
 public:
  template <class... Lists>
  void add(const Lists&... lists) {
    ((hash_ = rt::checksum(lists.data(), lists.size() * sizeof(*lists.data()), hash_)), ...);
  }
  void operator()(const GridMap& map) {
    add(std::array{map.width, map.height, map.origin.x, map.origin.y}, map.terrain);
    if (map.layout || !map.walls.empty() || !map.no_entry.empty())
      add(std::array{map.layout.value_or(PF_MOVES_EIGHT)}, map.walls, map.no_entry);
  }
  void operator()(const GraphMap& map) {
    add(std::array{map.node_count, map.first_node}, map.arcs, map.points);
  }

  void operator()(const MeshMap& map) {
    add(std::array{map.origin_x, map.origin_y, map.steps_per_unit},
        std::array{map.has_heights, map.up_axis == UpAxis::kY},
        std::array{map.first_source, map.source_end}, map.vertices);
    for (const MeshMap::Face& face : map.faces) add(face.sides, std::array{face.source});
    if (map.areas.size() > 1) add(map.source_areas);
    for (const Area& area : map.areas) {
      if (!area.material.empty()) add(area.material);
      for (const std::string& object : area.objects) add(object);
    }
    for (const MeshMap::Link& link : map.links) {
      add(std::array{link.from, link.to}, std::array{link.cost},
          std::array{link.id, link.two_way ? 1U : 0U});
    }
  }

  uint64_t hash() const { return hash_; }

 private:
  uint64_t hash_ = 0;
};

}  // namespace

uint64_t source_hash(const Source& source, const BuildOptions& options) {
  Hasher hasher;
  for (const AnyMap& map : source.maps) std::visit(hasher, map);
  for (const std::string& word : option_words(options)) hasher.add(word);
  return hasher.hash();
}

}  // namespace pf::compiler
