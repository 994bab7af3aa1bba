#include <fmt/format.h>

#include <algorithm>

#include "pf/pf.h"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/platform/platform.hpp"

namespace pf::cli {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

void print_overview(std::FILE* out, const std::vector<Command>& commands) {
  fmt::print(out,
             "pfc compiles game maps for pathfinding, and inspects the result.\n\nUsage: pfc "
             "COMMAND ...\n\n");
  for (const Command& command : commands)
    fmt::print(out, "  {:9}{}\n", command.name, command.summary);
  fmt::print(out, "\n'pfc COMMAND --help' lists a command's options.\n");
}

int run_command(Command command, const std::vector<std::string>& words) {
  command.options.push_back({"help,h", nullptr, "show this"});
  try {
    // A map has one config file for every command, so each command skips the build options that it
    // lacks.
    const Arguments arguments(command.options, words, build_command().options);
    if (!arguments.has("help")) return command.run(arguments);
    fmt::print("{}.\n\nUsage: pfc {} {}\n\n{}", command.summary, command.name, command.usage,
               help_text(command.options));
    return 0;
  } catch (const UsageError& error) {
    fmt::print(stderr, "pfc {}: {}\nSee 'pfc {} --help'.\n", command.name, error.what(),
               command.name);
    return kBadUsage;
  }
}

int run(const std::vector<std::string>& words) {
  const std::vector<Command> commands{
      build_command(), query_command(),   bench_command(), inspect_command(),  verify_command(),
      draw_command(),  analyze_command(), scen_command(),  generate_command(), convert_command()};
  const std::string name = words.empty() ? "" : words[0];
  if (const auto command = std::ranges::find(commands, name, &Command::name);
      command != commands.end()) {
    return run_command(*command, {words.begin() + 1, words.end()});
  }
  if (name == "--version") {
    fmt::print("pfc {}.{}.{}\n", PF_VERSION_MAJOR, PF_VERSION_MINOR, PF_VERSION_PATCH);
    return 0;
  }
  const bool wants_help = name == "--help" || name == "-h" || name == "help";
  if (!wants_help && !name.empty()) fmt::print(stderr, "pfc: unknown command '{}'\n\n", name);
  print_overview(wants_help ? stdout : stderr, commands);
  return wants_help ? 0 : kBadUsage;
}

}  // namespace
}  // namespace pf::cli

int main(int count, char** words) {
  pf::cli::prepare_process();
  try {
    const int status = pf::cli::run({words + 1, words + count});
    if (std::fflush(stdout) == 0) return status;
    std::perror("pfc: cannot write the output");
  } catch (const std::bad_alloc&) {
    std::fputs("pfc: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pfc: %s\n", error.what());
  }
  return pf::cli::kBadInput;
}
