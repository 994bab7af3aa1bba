#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include "compiler/base/byte_size.hpp"
#include "pf/compiler/compile.hpp"
#include "pf/pf.hpp"
#include "runtime/api/artifact_view.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/output/depfile.hpp"
#include "tools/pfc/output/guard.hpp"
#include "tools/pfc/output/mark.hpp"
#include "tools/pfc/output/save.hpp"
#include "tools/pfc/platform/platform.hpp"
#include "tools/pfc/shared/artifact.hpp"
#include "tools/pfc/shared/build_flags.hpp"
#include "tools/pfc/shared/console.hpp"

namespace pf::cli {
namespace {

namespace fs = std::filesystem;

struct Job {
  fs::path source;
  fs::path output;
  std::vector<fs::path> inputs;
  bool failed = false;
};

// In `-o *.map` with the name forgotten, the first level becomes the output. Not even --force
// allows that, since scripts give it to every build, and no artifact or depfile has such a name.
void check_output_name(std::string_view option, const fs::path& file) {
  if (file.empty()) throw UsageError(fmt::format("{} needs a name", option));
  if (compiler::is_source(file) && !is_directory(file))
    throw UsageError(
        fmt::format("{} would replace {}, which is named like a map", option, file.string()));
}

std::vector<Job> plan_jobs(const Arguments& arguments) {
  const std::vector<std::string>& sources = arguments.files("SOURCE", 1, SIZE_MAX);
  const fs::path output = arguments.required("output");
  check_output_name("-o", output);
  const bool to_folder = sources.size() > 1 || !output.has_filename() || is_directory(output);
  if (to_folder && output.extension() == ".pfa" && !is_directory(output)) {
    throw UsageError("with several sources, -o names a folder");
  }
  std::vector<Job> jobs;
  for (const fs::path source : sources) {
    const fs::path target =
        to_folder ? output / source.filename().replace_extension(".pfa") : output;
    if (const auto clash = std::ranges::find(jobs, target, &Job::output); clash != jobs.end()) {
      throw UsageError(fmt::format("{} and {} would both be built to {}", clash->source.string(),
                                   source.string(), target.string()));
    }
    jobs.push_back({source, target});
  }
  std::vector<fs::path> outputs(jobs.size());
  std::ranges::transform(jobs, outputs.begin(), &Job::output);
  if (const std::optional<fs::path> depfile = arguments.text("depfile")) {
    check_output_name("--depfile", *depfile);
    if (depfile->extension() == ".pfa")
      throw UsageError(fmt::format("--depfile would replace the artifact {}", depfile->string()));
    outputs.push_back(*depfile);
  }
  OutputGuard::check_distinct(outputs);
  std::error_code error;
  if (to_folder) create_directories(output, error);
  if (error) {
    throw compiler::Error(fmt::format("cannot make {}: {}", output.string(), error.message()));
  }
  return jobs;
}

bool is_up_to_date(const fs::path& output, uint64_t source_hash, bool compressed) {
  if (is_stream(output)) return false;
  Map map;
  if (map.open(output.string().c_str()) != PF_OK || map.info().source_hash != source_hash)
    return false;
  const schema::Agent& agent = *rt::view_of(map.get()).container->directory().agents()->Get(0);
  return (agent.sections()->Get(0)->place()->compressed() != 0) == compressed;
}

void build_one(Job& job, const Arguments& arguments, const compiler::BuildOptions& options,
               OutputGuard& guard, Console& console) {
  const compiler::Source source = import_source(job.source, options);
  job.inputs = source.files;
  if (arguments.has("config")) job.inputs.emplace_back(*arguments.text("config"));
  guard.add_inputs(source.files);
  const Output output{job.output, starts_as_artifact};
  guard.check(output);
  std::ranges::for_each(source.files, mark_built_from);
  const auto note = [&](const std::string& text) {
    if (!arguments.has("quiet")) console.say(fmt::format("{}: {}", job.output.string(), text));
  };
  std::ranges::for_each(source.notes, note);

  if (!arguments.has("force") && !arguments.has("rebuild") &&
      is_up_to_date(job.output, source_hash(source, options), options.compress)) {
    // Make would otherwise run this again on every build.
    if (std::ranges::any_of(job.inputs,
                            [&](const fs::path& input) { return is_newer(input, job.output); })) {
      touch(job.output);
    }
    return note("up to date");
  }
  const compiler::Artifact artifact = compile(source, options);
  guard.write(output, artifact.bytes);
  std::ranges::for_each(artifact.notes, note);
  note("wrote " + compiler::byte_size(artifact.bytes.size()));
}

std::vector<DepfileRule> rules_of(const std::vector<Job>& jobs) {
  std::vector<DepfileRule> rules;
  rules.reserve(jobs.size());
  for (const Job& job : jobs) rules.push_back({job.output, job.inputs, job.failed});
  return rules;
}

int run_build(const Arguments& arguments) {
  Console console;
  compiler::BuildOptions options = read_build_flags(arguments);
  options.compress = arguments.choice("compress", {"zstd", "none"}) == 0;
  const bool for_cmake = arguments.choice("depfile-for", {"make", "cmake"}) == 1;
  const auto threads = static_cast<int>(arguments.integer("threads", 0, 1024, 0));
  std::vector<Job> jobs = plan_jobs(arguments);
  OutputGuard guard(arguments);
  for (const Job& job : jobs) guard.add_inputs({&job.source, 1});
  const Output depfile{arguments.text("depfile").value_or(""),
                       [&](const fs::path& file) { return is_own_depfile(file, rules_of(jobs)); }};
  if (arguments.has("depfile")) guard.check(depfile);
  if (jobs.size() == 1 && !arguments.has("quiet")) {
    options.progress = [&](std::string_view stage, int percent) {
      console.progress(stage, percent);
    };
  }

  tbb::task_arena arena(threads == 0 ? tbb::task_arena::automatic : threads);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  arena.max_concurrency());
  arena.execute([&] {
    tbb::parallel_for_each(jobs, [&](Job& job) {
      try {
        // Without isolation, a thread that waits within one map would start on another, and many
        // maps would be in memory at once.
        tbb::this_task_arena::isolate([&] { build_one(job, arguments, options, guard, console); });
      } catch (const compiler::InputError& error) {
        job.failed = true;
        console.say(fmt::format("pfc: {}", error.what()));
      } catch (const std::runtime_error& error) {
        job.failed = true;
        console.say(fmt::format("pfc: {}: {}", job.source.string(), error.what()));
      }
    });
  });

  const auto failures = static_cast<size_t>(std::ranges::count(jobs, true, &Job::failed));
  if (arguments.has("depfile") && failures < jobs.size())
    guard.write(depfile, depfile_text(depfile.file, rules_of(jobs), for_cmake));
  if (failures > 0 && jobs.size() > 1)
    console.say(fmt::format("pfc: {} of {} maps failed", failures, jobs.size()));
  return failures > 0 ? 1 : 0;
}

}  // namespace

Command build_command() {
  return {
      "build", "Compile maps to artifacts", "SOURCE... -o OUT.pfa|FOLDER [OPTIONS]",
      Options{{"output,o", "PATH", "the artifact, or a folder for several"}} + build_flags() +
          Options{
              {"compress", "zstd|none", "none gives a file that is used in place (default zstd)"},
              {"threads", "N", "default: one for each core"},
              {"depfile", "FILE", "list every input, for Make and Ninja"},
              {"depfile-for", "make|cmake", "which reads it (default make, which suits Ninja too)"},
              {"rebuild", nullptr, "build even if the artifact is up to date"},
              {"force", nullptr,
               "the same, and replace a file that is not pfc's own earlier output"},
              {"quiet,q", nullptr, "print only errors"},
          },
      run_build};
}

}  // namespace pf::cli
