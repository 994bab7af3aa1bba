#pragma once

#include "runtime/grid/links.hpp"

namespace pf::rt {

/// What a world has made of one link id.
struct LinkSetting {
  pf_grid_link added{};  ///< Zeroed for one of the map's own.
  bool exists = false;
  bool on = false;

  bool same_ends_and_cost(const LinkSetting& other) const {
    return exists == other.exists && same_cell(added.from, other.added.from) &&
           same_cell(added.to, other.added.to) && added.cost == other.added.cost &&
           added.one_way == other.added.one_way;
  }
  bool operator==(const LinkSetting& other) const {
    return on == other.on && same_ends_and_cost(other);
  }
};

/// A world's links by id, as last committed and as staged. The map's own come first. All the room
/// is taken at the start, since queries size themselves by it.
class WorldLinks {
 public:
  /// `baked` are the links of any agent: they differ only in their costs.
  [[nodiscard]] bool create(const pf_allocator& allocator, std::span<const GridLink> baked,
                            uint32_t most_added);

  uint32_t first_added() const { return static_cast<uint32_t>(baked_.size()); }
  uint32_t capacity() const { return static_cast<uint32_t>(staged_.size()); }
  /// No id from here on has ever been committed.
  uint32_t end() const { return committed_end_; }
  /// An id that was never used has a setting too.
  LinkSetting baked(uint32_t id) const;
  LinkSetting committed(uint32_t id) const {
    return id < committed_end_ ? committed_[id] : LinkSetting{};
  }
  LinkSetting staged(uint32_t id) const { return id < end_ ? staged_[id] : LinkSetting{}; }

  /// `id` is below the capacity.
  void stage(uint32_t id, const LinkSetting& setting);
  /// The lowest id that is free once the staged edits are made; the capacity if there is none.
  uint32_t free_id();
  void restore_all();

  bool has_staged() const { return !touched_.empty(); }
  /// Calls `visit(id, before, after)` for each that the staged edits change.
  template <class Visit>
  void for_each_change(Visit visit) const {
    for (const uint32_t id : touched_) {
      if (committed_[id] != staged_[id]) visit(id, committed_[id], staged_[id]);
    }
  }
  /// Makes the staged edits, as the commit with this number.
  void keep(uint64_t commit);
  void unstage();

  /// Calls `visit(id)` for each that a commit after the first `commit_count` has set.
  template <class Visit>
  void for_each_set_since(uint64_t commit_count, Visit visit) const {
    for (uint32_t id = 0; last_commit_ > commit_count && id < committed_end_; ++id) {
      if (set_by_[id] > commit_count) visit(id);
    }
  }

 private:
  enum class Baked : uint8_t { kAbsent, kOff, kOn };

  Buffer<Baked> baked_;
  Buffer<LinkSetting> committed_;  ///< These four are filled only up to `end_`.
  Buffer<LinkSetting> staged_;
  Buffer<uint64_t> set_by_;
  Buffer<bool> is_touched_;
  List<uint32_t> touched_;
  uint32_t end_ = 0;
  uint32_t committed_end_ = 0;  ///< For readers, since another thread may be staging.
  uint32_t maybe_free_ = 0;     ///< No lower id is.
  uint64_t last_commit_ = 0;
};

}  // namespace pf::rt
