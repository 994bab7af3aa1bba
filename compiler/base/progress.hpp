#pragma once

#include <atomic>
#include <functional>
#include <string_view>

namespace pf::compiler {

/// Counts one stage's work from any thread, and reports each whole percent of it.
class Progress {
 public:
  using Report = std::function<void(std::string_view stage, int percent)>;

  Progress(const Report& report, std::string_view stage, uint64_t total)
      : report_(report), stage_(stage), total_(std::max<uint64_t>(total, 1)) {
    if (report_) report_(stage_, 0);
  }

  void advance(uint64_t work = 1) {
    if (!report_) return;
    const uint64_t before = done_.fetch_add(work, std::memory_order_relaxed);
    const uint64_t percent = (before + work) * 100 / total_;
    if (percent != before * 100 / total_) report_(stage_, static_cast<int>(percent));
  }

 private:
  const Report& report_;
  std::string_view stage_;
  uint64_t total_;
  std::atomic<uint64_t> done_ = 0;
};

}  // namespace pf::compiler
