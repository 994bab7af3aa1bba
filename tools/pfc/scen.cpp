#include <fmt/format.h>

#include "tools/analysis/queries.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/output/guard.hpp"
#include "tools/pfc/shared/build_flags.hpp"
#include "tools/pfc/shared/console.hpp"
#include "tools/pfc/shared/subject.hpp"

namespace pf::cli {
namespace {

enum class Spread { kLength, kEffort, kRandom };

std::vector<compiler::BucketedTrip> make_trips(const compiler::AgentMap& map, Spread spread,
                                               const compiler::QueryOptions& options) {
  const auto space = states_of(map);
  if (spread == Spread::kLength) return queries_by_length(*space, options);
  if (spread == Spread::kEffort) return queries_by_effort(map, *space, options);
  std::vector<compiler::BucketedTrip> trips;
  for (const compiler::Trip& trip :
       random_trips(*space, size_t{options.bucket_count} * options.per_bucket, options.seed))
    trips.push_back({trip, static_cast<uint32_t>(trips.size() / options.per_bucket)});
  return trips;
}

int run_scen(const Arguments& arguments) {
  Console console;
  const auto spread = static_cast<Spread>(arguments.choice("by", {"length", "effort", "random"}));
  if (arguments.has("samples") && spread != Spread::kEffort)
    throw UsageError("--samples is for --by effort");
  compiler::QueryOptions options{.seed = read_seed(arguments)};
  options.bucket_count = arguments.integer("buckets", 2, 10'000, options.bucket_count);
  options.per_bucket = arguments.integer("per-bucket", 1, 1000, options.per_bucket);
  options.samples = arguments.integer("samples", 1, 10'000'000, options.samples);
  options.progress = [&](std::string_view stage, int percent) { console.progress(stage, percent); };

  const Subject subject(arguments.file("MAP"), arguments);
  const std::optional<std::filesystem::path> output = arguments.text("output");
  const char* extension = subject.view().kind() == PF_GRAPH ? ".p2p" : ".scen";
  if (output && output->extension() != extension)
    throw UsageError(fmt::format("for this kind of map -o must name a {} file", extension));

  const std::vector<compiler::BucketedTrip> trips = make_trips(subject.view(), spread, options);
  if (trips.empty())
    throw compiler::InputError(arguments.file("MAP"), "no two places on the map are joined");
  const size_t wanted = size_t{options.bucket_count} * options.per_bucket;
  if (trips.size() < wanted)
    console.say(
        fmt::format("pfc: only {} of the {} queries fell in a bucket", trips.size(), wanted));
  const std::string text = scenario_text(subject.view(), subject.name(), trips);
  if (output) {
    OutputGuard guard(arguments);
    guard.add_inputs(subject.files());
    guard.write({*output}, text);
  } else {
    fmt::print("{}", text);
  }
  return 0;
}

}  // namespace

Command scen_command() {
  return {"scen", "Make queries that represent a map", "SOURCE|ARTIFACT [-o OUT.scen] [OPTIONS]",
          Options{{"output,o", "FILE", "a .scen file, or .p2p for a graph (default: print it)"},
                  {"by", "length|effort|random",
                   "spread them evenly over path lengths (the default), over the expansions of A* "
                   "as in the Iron Harvest benchmark, or not at all"},
                  {"buckets", "N", "default 200"},
                  {"per-bucket", "N", "default 10"},
                  {"samples", "N", "effort: random pairs to choose from (default 50000)"}} +
              force_flag() + seed_flag() + agent_flag() + source_flags(),
          run_scen};
}

}  // namespace pf::cli
