#pragma once

#include <functional>

namespace pf::compiler {

/// Counted steps, each weighted by what it costs beside the others. One unit is about a nanosecond
/// of one core, but no clock is read, so every machine counts the same.
using Work = double;

/// Lets a builder ask whether to go on. Builders count in whole numbers, and ask only between their
/// parallel steps, so the answer does not depend on the number of threads.
class WorkMeter {
 public:
  /// Allows anything.
  WorkMeter() = default;
  /// `allows` is given the work that the whole build is expected to take.
  explicit WorkMeter(std::function<bool(Work)> allows) : allows_(std::move(allows)) {}

  bool is_limited() const { return static_cast<bool>(allows_); }
  void spend(Work work) { spent_ += work; }
  Work spent() const { return spent_; }

  /// Whether `more` may be spent on top of what has been.
  bool affords(Work more) {
    refused_ = is_limited() && !allows_(spent_ + more);
    return !refused_;
  }
  /// Whether the last answer was no.
  bool refused() const { return refused_; }

 private:
  std::function<bool(Work)> allows_;
  Work spent_ = 0;
  bool refused_ = false;
};

}  // namespace pf::compiler
