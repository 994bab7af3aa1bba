// What a game has done to a mesh, whatever its agents make of it.
#pragma once

#include <tuple>

#include "runtime/base/growing_list.hpp"
#include "runtime/mesh/mesh_view.hpp"
#include "runtime/mesh/world/obstacle.hpp"

namespace pf::rt {

/// Numbered values whose changes wait for a commit. Those past the end have their defaults.
template <class T>
class Staged {
 public:
  explicit Staged(const pf_allocator& allocator = {})
      : slots_(allocator), committed_(allocator), touched_(allocator) {}

  /// Makes room to stage the values below `size`.
  [[nodiscard]] bool reserve(size_t size) {
    return size <= slots_.size() || (touched_.reserve(size) && slots_.extend(size, {}));
  }
  size_t size() const { return slots_.size(); }
  const T& staged(size_t index) const { return slots_[index].value; }
  void stage(uint32_t index, const T& value) {
    slots_[index].value = value;
    if (!std::exchange(slots_[index].is_touched, true)) touched_.add(index);
  }

  /// Stages the values that another has committed, where they differ. There must be room for those.
  void follow(const Staged& source) {
    const T unset{};
    for (uint32_t index = 0; index < size(); ++index) {
      const T& wanted = index < source.committed_.size() ? source.committed_[index] : unset;
      if (staged(index) != wanted) stage(index, wanted);
    }
  }

  std::span<const T> committed() const { return committed_; }
  /// Those staged since the last `settle`, so that a commit's time follows its edits.
  std::span<const uint32_t> touched() const { return touched_; }
  /// Other threads may read the committed values while edits are staged, so they move only here.
  [[nodiscard]] bool prepare() { return committed_.extend(slots_.size(), {}); }
  /// Swaps the staged and committed states, so a second call undoes the first.
  void exchange() {
    for (const uint32_t index : touched_) std::swap(slots_[index].value, committed_[index]);
  }
  void settle() {
    for (const uint32_t index : touched_) slots_[index] = {committed_[index]};
    touched_.clear();
  }

 private:
  struct Slot {
    T value{};
    bool is_touched = false;
  };

  GrowingList<Slot> slots_;
  GrowingList<T> committed_;
  GrowingList<uint32_t> touched_;
};

struct LinkState {
  bool is_off = false;
  bool is_added = false;  ///< In play. Otherwise it is the map's, or the number is free.
  pf_mesh_link added{};

  bool operator==(const LinkState& other) const {
    const auto fields = [](const LinkState& of) {
      const auto& [from, to, cost, one_way] = of.added;
      return std::tie(of.is_off, of.is_added, from.x, from.y, from.height, to.x, to.y, to.height,
                      cost, one_way);
    };
    return fields(*this) == fields(other);
  }
};

struct MeshEdits {
  Staged<bool> closed;      ///< By source face.
  Staged<LinkState> links;  ///< By id.
  Staged<Obstacle> obstacles;

  template <class Visit>
  void for_each_table(Visit visit) {
    visit(closed);
    visit(links);
    visit(obstacles);
  }
};

}  // namespace pf::rt
