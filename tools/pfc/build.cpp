#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include "compiler/base/byte_size.hpp"
#include "pf/compiler/compile.hpp"
#include "pf/pf.hpp"
#include "runtime/api/map.hpp"
#include "tools/pfc/commands.hpp"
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

// With its own name forgotten before a wildcard, an option takes a level's.
void check_output_name(std::string_view option, const fs::path& file) {
  if (file.empty()) throw UsageError(fmt::format("{} needs a name", option));
  if (compiler::is_source(file) && !is_directory(file))
    throw UsageError(
        fmt::format("{} would replace {}, which is named like a map", option, file.string()));
}

void check_depfile(const fs::path& depfile, const std::vector<Job>& jobs) {
  check_output_name("--depfile", depfile);
  const auto is_output = [&](const Job& job) {
    return weakly_canonical(absolute(job.output)) == weakly_canonical(absolute(depfile));
  };
  if (std::ranges::any_of(jobs, is_output) || depfile.extension() == ".pfa")
    throw UsageError(fmt::format("--depfile would replace the artifact {}", depfile.string()));
}

std::vector<Job> plan_jobs(const Arguments& arguments) {
  const std::vector<std::string>& sources = arguments.files("SOURCE", 1, SIZE_MAX);
  const fs::path output = arguments.required("output");
  check_output_name("-o", output);
  if (output.extension() != ".pfa" && is_regular_file(output) &&
      Map().open(output.c_str()) == PF_NOT_AN_ARTIFACT)
    throw UsageError(fmt::format("-o would replace {}, which is not an artifact", output.string()));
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
  if (arguments.has("depfile")) check_depfile(*arguments.text("depfile"), jobs);
  std::error_code error;
  if (to_folder) create_directories(output, error);
  if (error) {
    throw compiler::Error(fmt::format("cannot make {}: {}", output.string(), error.message()));
  }
  return jobs;
}

bool is_up_to_date(const fs::path& output, uint64_t source_hash, bool compressed) {
  Map map;
  if (map.open(output.c_str()) != PF_OK || map.info().source_hash != source_hash) return false;
  const schema::Agent& agent = *map.get()->container->directory().agents()->Get(0);
  return (agent.sections()->Get(0)->place()->compressed() != 0) == compressed;
}

void build_one(Job& job, const Arguments& arguments, const compiler::BuildOptions& options,
               Console& console) {
  const compiler::Source source = import_source(job.source, options);
  job.inputs = source.files;
  if (arguments.has("config")) job.inputs.emplace_back(*arguments.text("config"));
  refuse_replacing(job.inputs, job.output);
  const auto note = [&](const std::string& text) {
    if (!arguments.has("quiet")) console.say(fmt::format("{}: {}", job.output.string(), text));
  };
  std::ranges::for_each(source.notes, note);

  if (!arguments.has("force") &&
      is_up_to_date(job.output, source_hash(source, options), options.compress)) {
    // Make would otherwise run this again on every build.
    if (std::ranges::any_of(job.inputs, [&](const fs::path& input) {
          return last_write_time(input) > last_write_time(job.output);
        })) {
      std::error_code ignored;  // A read-only artifact is still up to date.
      last_write_time(job.output, fs::file_time_type::clock::now(), ignored);
    }
    return note("up to date");
  }
  const compiler::Artifact artifact = compile(source, options);
  save(job.output, artifact.bytes);
  std::ranges::for_each(artifact.notes, note);
  note("wrote " + compiler::byte_size(artifact.bytes.size()));
}

std::string make_escaped(const fs::path& path) {
  std::string escaped;
  for (const char letter : path.generic_string()) {
    if (letter == ' ' || letter == '#' || letter == ':') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

std::string depfile_text(const std::vector<Job>& jobs) {
  std::string text;
  for (const Job& job : jobs) {
    if (job.failed) continue;
    text += make_escaped(job.output) + ":";
    for (const fs::path& input : std::set(job.inputs.begin(), job.inputs.end()))
      text += fmt::format(" {}", make_escaped(input));
    text += "\n";
  }
  return text;
}

int run_build(const Arguments& arguments) {
  Console console;
  compiler::BuildOptions options = read_build_flags(arguments);
  options.compress = arguments.choice("compress", {"zstd", "none"}) == 0;
  const auto threads = static_cast<int>(arguments.integer("threads", 0, 1024, 0));
  std::vector<Job> jobs = plan_jobs(arguments);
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
        // Isolation keeps a waiting thread from starting yet another map, and its memory.
        tbb::this_task_arena::isolate([&] { build_one(job, arguments, options, console); });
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
  if (arguments.has("depfile") && failures < jobs.size()) {
    for (const Job& job : jobs) refuse_replacing(job.inputs, *arguments.text("depfile"));
    save(*arguments.text("depfile"), depfile_text(jobs));
  }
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
              {"force", nullptr, "build even if the artifact is up to date"},
              {"quiet,q", nullptr, "print only errors"},
          },
      run_build};
}

}  // namespace pf::cli
