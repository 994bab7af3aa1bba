#pragma once

#include "pf/compiler/compile.hpp"
#include "tools/analysis/agent_map.hpp"
#include "tools/pfc/shared/artifact.hpp"

namespace pf::cli {

/// The flags of `pfc build` with these names, and those that say what map a source gives.
Options source_flags(std::initializer_list<std::string_view> more = {});
/// `--agent` alone, for a command that runs no method of the user's choice.
Options agent_flag();
Options seed_flag();
uint32_t read_seed(const Arguments& arguments);

bool is_artifact(const std::string& file);
/// The index that a method needs, if any.
std::optional<compiler::Index> index_for(std::string_view method);

/// The map that a command looks at: an artifact, or a source that is compiled in memory.
class Subject {
 public:
  /// A source starts with no index, unless it can answer nothing without one.
  Subject(const std::string& file, const Arguments& arguments);

  /// The file's name, without its folder.
  std::string name() const { return file_.filename().string(); }
  bool has_source() const { return source_.has_value(); }
  const compiler::BuildOptions& options() const { return options_; }

  /// Compiles the source again, which replaces `map()`. An artifact stays as it is.
  void compile_with(std::set<compiler::Index> indexes);
  /// How long the last compilation took, without reading the source or opening the result.
  std::optional<double> build_ms() const { return build_ms_; }

  const Map& map() const { return map_; }
  /// The query options from the command line, with the method left as auto.
  const pf_query_options& search() const { return search_; }
  compiler::AgentMap view() const { return {map_, search_.agent}; }

  /// Every file that this was read from.
  std::vector<std::filesystem::path> files() const {
    return source_ ? source_->files : std::vector{file_};
  }

 private:
  std::filesystem::path file_;
  compiler::BuildOptions options_;
  std::optional<compiler::Source> source_;
  std::vector<uint8_t> bytes_;
  std::optional<double> build_ms_;
  Map map_;
  pf_query_options search_{};
};

}  // namespace pf::cli
