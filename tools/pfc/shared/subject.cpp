#include "tools/pfc/shared/subject.hpp"

#include <fmt/format.h>

#include <chrono>

#include "compiler/import/source_files.hpp"
#include "tools/pfc/shared/build_flags.hpp"

namespace pf::cli {

using compiler::Index;

Options source_flags(std::initializer_list<std::string_view> more) {
  Options options = build_flags();
  std::erase_if(options, [&](const Option& option) {
    const std::string_view name = option.name;
    return name != "moves" && name != "stagger" && name != "cut-corners" && name != "radius" &&
           name != "link" && std::ranges::count(more, name) == 0;
  });
  return options + import_flags();
}

Options agent_flag() { return {search_flags()[0]}; }

Options seed_flag() { return {{"seed", "N", "the same seed gives the same result (default 1)"}}; }

uint32_t read_seed(const Arguments& arguments) {
  return arguments.integer("seed", 0, UINT32_MAX, 1);
}

bool is_artifact(const std::string& file) {
  return compiler::lower_extension(file) == ".pfa" || starts_as_artifact(file);
}

std::optional<Index> index_for(std::string_view method) {
  for (const Index index : {Index::kLabels, Index::kHierarchy, Index::kHpa, Index::kTrees}) {
    if (method.starts_with(index_name(index))) return index;
  }
  return std::nullopt;
}

Subject::Subject(const std::string& file, const Arguments& arguments) : file_(file) {
  if (is_artifact(file)) {
    for (const Option& flag : source_flags({"index"})) {
      if (arguments.has(flag.name))
        throw UsageError(
            fmt::format("--{} is for a source, and {} is already built", flag.name, file));
    }
    read_index_flags(arguments, options_);
    map_ = open_artifact(file);
  } else {
    if (arguments.has("agent"))
      throw UsageError("--agent picks from an artifact; make one with 'pfc build --agent'");
    options_ = read_build_flags(arguments);
    options_.compress = false;
    source_ = import_source(file, options_);
    compile_with({});
  }
  search_ = read_search_flags(arguments, map_);
}

void Subject::compile_with(std::set<Index> indexes) {
  if (!source_) return;
  const bool needs_index =
      options_.moves == PF_MOVES_ANY && std::holds_alternative<compiler::GridMap>(source_->maps[0]);
  if (needs_index && !indexes.contains(Index::kLabels)) indexes.insert(Index::kHierarchy);
  compiler::BuildOptions options = options_;
  options.indexes = std::move(indexes);
  const auto began = std::chrono::steady_clock::now();
  try {
    bytes_ = compile(*source_, options).bytes;
  } catch (const compiler::Error& error) {
    throw compiler::InputError(file_, error.what());
  }
  build_ms_ =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  require_ok(map_.open(bytes_.data(), bytes_.size(), {.flags = PF_OPEN_TRUSTED}));
}

}  // namespace pf::cli
