#include <array>

#include "runtime/core/methods.hpp"

uint32_t pf_version() { return PF_VERSION; }

const char* pf_status_name(pf_status status) {
  static constexpr std::array kNames{"ok",
                                     "no_path",
                                     "start_blocked",
                                     "goal_blocked",
                                     "out_of_bounds",
                                     "partial",
                                     "in_progress",
                                     "short_buffer",
                                     "out_of_nodes",
                                     "out_of_memory",
                                     "bad_argument",
                                     "unsupported_method",
                                     "stale_index",
                                     "world_changed",
                                     "cannot_read",
                                     "not_an_artifact",
                                     "wrong_version",
                                     "truncated",
                                     "damaged",
                                     "no_zstd",
                                     "wrong_map",
                                     "too_many_links"};
  static_assert(kNames.size() == PF_TOO_MANY_LINKS + 1);
  return static_cast<size_t>(status) < kNames.size() ? kNames[status] : "unknown";
}

const char* pf_method_name(pf_method method) {
  return pf::rt::is_method(method) ? pf::rt::traits_of(method).name : "unknown";
}
