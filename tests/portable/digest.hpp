#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>

#include "pf/pf.h"

namespace pf::test {

inline void require(bool holds, const std::string& promise) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", promise.c_str());
  std::exit(1);
}

/// An FNV-1a hash of every bit of some answers, printed when it goes out of scope.
class Digest {
 public:
  explicit Digest(std::string name) : name_(std::move(name)) {}
  Digest(const Digest&) = delete;
  Digest& operator=(const Digest&) = delete;
  ~Digest() {
    require(found_ > 0, name_ + " answers something");
    std::printf("%s: %d ok, %016llx\n", name_.c_str(), found_, hash_);
  }

  const std::string& name() const { return name_; }

  template <class T>
  void add_all(const T* items, size_t count) {
    for (const std::byte byte : std::as_bytes(std::span<const T>(items, count))) {
      hash_ = (hash_ ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    }
  }
  template <class... T>
  void add(const T&... values) {
    (add_all(&values, 1), ...);
  }
  /// Whether results came with this status.
  bool add_status(pf_status status) {
    add(static_cast<int32_t>(status));
    found_ += status == PF_OK ? 1 : 0;
    return status == PF_OK || status == PF_PARTIAL;
  }

 private:
  std::string name_;
  unsigned long long hash_ = 0xcbf29ce484222325;
  int found_ = 0;
};

}  // namespace pf::test
