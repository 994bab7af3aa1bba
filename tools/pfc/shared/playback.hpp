#pragma once

#include "tools/pfc/shared/artifact.hpp"

namespace pf::cli {

/// Applies a scenario's edits to a world as its queries go by.
class Playback {
 public:
  /// Makes a world if the scenario has edits, or if `wants_world`.
  Playback(const Map& map, const compiler::Scenario& scenario, bool wants_world = false);

  World& world() { return world_; }
  bool has_edits_before(size_t trip) const {
    return next_ < scenario_.edits.size() && scenario_.edits[next_].before_trip <= trip;
  }
  /// Applies the edits in one commit.
  void apply_edits_before(size_t trip);

 private:
  const compiler::Scenario& scenario_;
  World world_;
  Cell origin_;
  size_t next_ = 0;
};

}  // namespace pf::cli
