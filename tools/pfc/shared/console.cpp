#include "tools/pfc/shared/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "pf/compiler/compile.hpp"

namespace pf::cli {
namespace {

volatile std::sig_atomic_t held_signal = 0;

class HoldSignals {
 public:
  HoldSignals() {
    for (size_t index = 0; index < kSignals.size(); ++index) {
      handlers_[index] = std::signal(kSignals[index], [](int signal) { held_signal = signal; });
    }
  }
  ~HoldSignals() {
    for (size_t index = 0; index < kSignals.size(); ++index)
      std::signal(kSignals[index], handlers_[index]);
    if (held_signal != 0) std::raise(held_signal);
  }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), kSignals.size()> handlers_{};
};

}  // namespace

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
      isatty(STDERR_FILENO) == 0)
    return;
  const std::scoped_lock lock(mutex_);
  fmt::print(stderr, "\r{} {}%\x1b[K", stage, std::min(percent, 100));
  showing_ = true;
}

void refuse_replacing(std::span<const std::filesystem::path> inputs,
                      const std::filesystem::path& output) {
  for (const std::filesystem::path& input : inputs) {
    if (exists(output) && equivalent(input, output))
      throw compiler::InputError(input, "the output would replace this input");
  }
}

void save(const std::filesystem::path& file, std::span<const uint8_t> bytes) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const HoldSignals hold;
  compiler::replace_file(file, bytes);
}

void save(const std::filesystem::path& file, std::string_view text) {
  save(file, std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

std::string printable(std::string_view text) {
  const std::string quoted = fmt::format("{:?}", text);
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace pf::cli
