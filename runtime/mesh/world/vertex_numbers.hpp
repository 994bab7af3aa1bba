#pragma once

#include "runtime/mesh/world/mesh_copy.hpp"

namespace pf::rt {

/// Gives each fan of faces in a world's mesh a vertex number, which is a corner's if paths can bend
/// there. Which number it gets depends on what came before, and no search may depend on that.
class VertexNumbers {
 public:
  /// `mesh` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, MeshCopy& mesh);

  /// Takes the vertex number from `edge`, and frees it unless it is free.
  void release(uint32_t edge);
  /// Numbers the fan at the vertex that `edge` leaves. False if there is no memory.
  [[nodiscard]] bool assign(uint32_t edge);

 private:
  static constexpr uint32_t kInUse = UINT32_MAX;
  static constexpr uint32_t kLast = UINT32_MAX - 1;

  /// The numbers of one range, counted from its start.
  struct Pool {
    uint32_t MeshCopy::* room;
    GrowingList<uint32_t> next_free;
    uint32_t first_free = kLast;
  };

  bool add_spares(Pool& pool, uint32_t count);

  MeshCopy* mesh_ = nullptr;
  Pool corners_{&MeshCopy::corner_room};
  Pool plain_{&MeshCopy::plain_room};
};

}  // namespace pf::rt
