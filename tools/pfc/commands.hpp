#pragma once

#include "tools/pfc/shared/arguments.hpp"

namespace pf::cli {

/// Results go to standard output; progress and errors go to standard error.
struct Command {
  const char* name;
  const char* summary;
  const char* usage;  ///< What follows the name.
  Options options;
  /// Returns 0 when done and 1 for a failed check. Bad input is an exception.
  int (*run)(const Arguments& arguments);
};

Command build_command();
Command query_command();
Command bench_command();
Command inspect_command();
Command verify_command();
Command draw_command();
Command analyze_command();
Command scen_command();
Command generate_command();
Command convert_command();

}  // namespace pf::cli
