#include "pf/compiler/verify.hpp"

#include <fmt/format.h>

#include <chrono>
#include "pf/compiler/compile.hpp"
#include "runtime/api/artifact_view.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/shared/artifact.hpp"
#include "tools/pfc/shared/build_flags.hpp"

namespace pf::cli {
namespace {

constexpr size_t kFaultsShown = 5;

// Reads the source as the artifact's own options say, so only the map can differ.
bool matches_source(const Map& map, const Arguments& arguments) {
  std::vector<std::string> words;
  for (const flatbuffers::String* word : *rt::view_of(map.get()).container->directory().options())
    words.push_back(word->str());
  Options flags = build_flags();
  std::erase_if(flags, [](const Option& flag) { return std::string_view(flag.name) == "config"; });
  compiler::BuildOptions options = read_build_flags(Arguments(flags, words));
  options.coordinates = arguments.text("coordinates");
  return source_hash(import_source(arguments.required("source"), options), options) ==
         map.info().source_hash;
}

int run_verify(const Arguments& arguments) {
  const std::string& file = arguments.file("ARTIFACT");
  const uint32_t pairs = arguments.integer("samples", 0, 100'000'000, 1000);
  const auto began = std::chrono::steady_clock::now();
  const Map map = open_artifact(file);
  const std::chrono::duration<double, std::milli> opening =
      std::chrono::steady_clock::now() - began;
  fmt::print("checksums and structure: ok, opened in {:.2f} ms\n", opening.count());

  const compiler::Verdict verdict = compiler::verify_answers(map, pairs);
  fmt::print("sampled queries: {} checked, {} wrong\n", verdict.queries, verdict.faults.size());
  for (size_t fault = 0; fault < std::min(verdict.faults.size(), kFaultsShown); ++fault) {
    fmt::print(stderr, "pfc: {}: {}\n", file, verdict.faults[fault]);
  }
  if (!arguments.has("source")) return verdict.faults.empty() ? 0 : 1;

  const bool fresh = matches_source(map, arguments);
  fmt::print("source: {}\n", fresh ? "up to date" : "stale");
  if (!fresh)
    fmt::print(stderr, "pfc: {} is stale: it was not built from {} as that is now\n", file,
               arguments.required("source"));
  return fresh && verdict.faults.empty() ? 0 : 1;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check an artifact's checksums, structure and answers",
          "ARTIFACT [--source SOURCE] [OPTIONS]",
          {{"source", "SOURCE", "also check that the artifact was built from this map"},
           {"coordinates", "FILE.co", "the source graph's coordinates, if they are not beside it"},
           {"samples", "N", "pairs of points to compare with a plain search (default 1000)"}},
          run_verify};
}

}  // namespace pf::cli
