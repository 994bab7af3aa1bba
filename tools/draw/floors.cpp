// A mesh does not know its storeys, and ramps join them without a break. So each floor is flooded
// from its lowest face, as water would rise, and stops at faces that would hide one which it
// already has. The next floor starts from those. Flooding keeps a storey whole, where counting the
// faces under each one would scatter it.
#include "tools/draw/floors.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "compiler/geometry/overlaps.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {

Floors::Floors(const rt::MeshView& mesh, uint32_t most) {
  constexpr uint32_t kNoFloor = UINT32_MAX;
  const auto pairs = overlapping_faces(mesh);
  if (pairs.empty() || most == 1) return;
  std::vector<std::vector<uint32_t>> overlapping(mesh.face_count());
  for (const auto& [first, second] : pairs) {
    overlapping[first].push_back(second);
    overlapping[second].push_back(first);
  }
  std::vector<double> heights(mesh.face_count());
  std::vector<uint32_t> by_height;
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    for (const rt::MeshEdge& edge : mesh.edges_of(face))
      heights[face] += height_at(mesh, {edge.from, face});
    heights[face] /= static_cast<double>(mesh.edges_of(face).size());
    by_height.push_back(face);
  }
  std::ranges::stable_sort(by_height, {}, [&](uint32_t face) { return heights[face]; });

  floor_of.assign(mesh.face_count(), kNoFloor);
  const auto must_rise = [&](uint32_t face, uint32_t floor) {
    return floor + 1 < most && std::ranges::any_of(overlapping[face], [&](uint32_t other) {
             const uint32_t its = floor_of[other];
             return its == floor ||
                    (its != kNoFloor && its > floor && heights[other] < heights[face]);
           });
  };
  using Entry = std::tuple<uint32_t, double, uint32_t>;  // The floor, height and face.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  // Islands are flooded one after another, from the lowest.
  for (const uint32_t lowest : by_height) {
    for (open.emplace(0, heights[lowest], lowest); !open.empty();) {
      const auto [floor, height, face] = open.top();
      open.pop();
      if (floor_of[face] != kNoFloor) continue;
      if (must_rise(face, floor)) {
        open.emplace(floor + 1, height, face);
        continue;
      }
      floor_of[face] = floor;
      count = std::max(count, floor + 1);
      for (const rt::MeshEdge& edge : mesh.edges_of(face)) {
        if (edge.twin != rt::kNoEdge) open.emplace(floor, heights[edge.beyond], edge.beyond);
      }
    }
  }
}

}  // namespace pf::compiler
