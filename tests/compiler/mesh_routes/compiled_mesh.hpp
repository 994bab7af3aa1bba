#pragma once

#include <doctest/doctest.h>

#include <cmath>

#include "compiler/lower/mesh/compile_mesh.hpp"
#include "runtime/mesh/mesh_router.hpp"
#include "runtime/mesh/read_mesh.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {

using compiler::MeshMap;
using compiler::Random;
using rt::MeshMethod;

inline constexpr MeshMethod kMeshMethods[] = {MeshMethod::kAuto, MeshMethod::kLabels,
                                              MeshMethod::kHierarchy, MeshMethod::kGuidedHierarchy,
                                              MeshMethod::kPolyanya};

/// A mesh with every index, and a router for every method.
struct CompiledMesh {
  explicit CompiledMesh(const MeshMap& map, double radius = 0) {
    for (const compiler::Section& section :
         compiler::compile_mesh(map, {.radius = radius, .hierarchy = true, .labels = true}, {})) {
      bytes.emplace_back(section.bytes.data(), section.bytes.data() + section.bytes.size());
    }
    REQUIRE(open());
  }

  bool open() {
    baked = {};
    const rt::MeshSections sections{
        .mesh = {bytes[0]}, .hierarchy = {bytes[3]}, .connector = {bytes[1]}, .labels = {bytes[2]}};
    return rt::read_mesh(sections, baked) &&
           router.allocate({}, baked, {.methods = UINT32_MAX, .in_world = true}) == PF_OK;
  }

  /// Faces by their number in the source, links by their place in the list.
  void edit(const std::vector<uint32_t>& faces, const std::vector<uint32_t>& links = {}) {
    const auto fill = [](std::vector<uint64_t>& set, const std::vector<uint32_t>& members) {
      set.clear();
      for (const uint32_t member : members) {
        set.resize(std::max<size_t>(set.size(), member / 64 + 1));
        set[member / 64] |= uint64_t{1} << member % 64;
      }
    };
    fill(closed, faces);
    fill(disabled, links);
    router.set_overlay({closed, disabled});
  }

  std::vector<std::vector<uint8_t>> bytes;
  rt::BakedMesh baked;
  rt::MeshRouter router;
  std::vector<uint64_t> closed, disabled;
};

inline double span_of(pf_position a, pf_position b) { return std::hypot(a.x - b.x, a.y - b.y); }

}  // namespace pf::test
