#include "tools/pfc/shared/console.hpp"

#include <fmt/format.h>

#include <utility>

#include "tools/pfc/platform/platform.hpp"

namespace pf::cli {

Console::~Console() { clear(); }

void Console::clear() {
  if (std::exchange(showing_, false)) std::fputs("\r\x1b[K", stderr);
}

void Console::say(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  clear();
  fmt::print(stderr, "{}\n", line);
}

void Console::progress(std::string_view stage, int percent) {
  if (std::chrono::steady_clock::now() - start_ < std::chrono::milliseconds(300) ||
      !errors_go_to_terminal())
    return;
  const std::scoped_lock lock(mutex_);
  fmt::print(stderr, "\r{} {}%\x1b[K", stage, std::min(percent, 100));
  showing_ = true;
}

std::string printable(std::string_view text) {
  const std::string quoted = fmt::format("{:?}", text);
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace pf::cli
