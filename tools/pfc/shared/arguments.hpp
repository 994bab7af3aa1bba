#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace pf::cli {

/// A command line that makes no sense. It ends pfc with status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  const char* name;   ///< Such as "output,o".
  const char* value;  ///< How help names it; null for a switch.
  const char* help;
  bool repeatable = false;
};
using Options = std::vector<Option>;

/// A parsed command line. Every reader throws UsageError, naming the option, for a bad value.
class Arguments {
 public:
  /// If `options` has `--config`, that file is read too. The command line overrides its values, or
  /// adds to those of a repeatable option. The file may also set the options in `ignored`, to no
  /// effect.
  Arguments(const Options& options, const std::vector<std::string>& words,
            const Options& ignored = {});

  bool has(const std::string& name) const;
  /// As `has`, but a line of the config file does not count.
  bool on_command_line(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  std::string required(const std::string& name) const;
  /// Each value of any of these repeatable options, with its name, in the order given.
  std::vector<std::pair<std::string, std::string>> all(
      std::initializer_list<std::string_view> names) const;
  std::vector<std::string> all(const char* name) const;
  uint32_t integer(const std::string& name, uint32_t least, uint32_t most,
                   uint32_t otherwise) const;
  double real(const std::string& name, double least, double most, double otherwise) const;
  /// The place of the value among `choices`; zero if the option is absent.
  size_t choice(const std::string& name, const std::vector<std::string>& choices) const;

  /// The words that are not options. `what` names them if their number is wrong.
  const std::vector<std::string>& files(const char* what, size_t least, size_t most) const;
  const std::string& file(const char* what) const { return files(what, 1, 1)[0]; }

 private:
  std::vector<std::pair<std::string, std::string>> values_;
  size_t config_value_count_ = 0;  ///< Those come first in `values_`.
  std::vector<std::string> files_;
};

std::string help_text(const Options& options);

/// In these, `what` names the option that the text came from, for the error message.
double parse_real(std::string_view text, std::string_view what);
size_t parse_choice(std::string_view text, std::string_view what,
                    const std::vector<std::string>& choices);
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace pf::cli
