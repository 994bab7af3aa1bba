#include "tools/pfc/shared/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/program_options.hpp>
#include <cmath>
#include <span>
#include <sstream>

#include "compiler/import/source_files.hpp"
#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"
#include "tools/pfc/platform/platform.hpp"

namespace pf::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe(const Options& options) {
  constexpr unsigned kColumns = 100;
  po::options_description description(kColumns);
  for (const Option& option : options) {
    auto add = description.add_options();
    if (option.value == nullptr) {
      add(option.name, po::bool_switch(), option.help);
    } else if (option.repeatable) {
      add(option.name, po::value<std::vector<std::string>>()->value_name(option.value),
          option.help);
    } else {
      add(option.name, po::value<std::string>()->value_name(option.value), option.help);
    }
  }
  return description;
}

// Boost refuses an option that is given twice only when the options are stored.
std::vector<po::option> checked(const po::parsed_options& parsed) {
  po::variables_map unused;
  po::store(parsed, unused);
  return parsed.options;
}

std::string trimmed(std::string_view text) {
  return boost::algorithm::trim_copy(std::string(text), std::locale::classic());
}

/// What follows the `=`, without its quotes or comment. The `#` of `color:#ff0000` starts none.
std::string config_value(const compiler::TextReader& reader, const std::string& text) {
  if (text.starts_with('"') || text.starts_with('\'')) {
    const size_t end = text.find(text[0], 1);
    if (end == std::string::npos || text.find_first_not_of(" \t", end + 1) != text.find('#', end)) {
      reader.fail("quotes must go round the whole value");
    }
    return text.substr(1, end - 1);
  }
  size_t comment = text.find('#');
  if (comment != std::string::npos && text.substr(0, comment).ends_with("color:")) {
    comment = text.find('#', comment + 1);
  }
  return trimmed(text.substr(0, comment));
}

bool turns_on(const compiler::TextReader& reader, const std::string& name,
              const std::string& value) {
  const std::string word = boost::algorithm::to_lower_copy(value, std::locale::classic());
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  if (word == "true" || word == "yes" || word == "on" || word == "1" || word.empty()) return true;
  reader.fail(fmt::format("{} must be true or false, not {}", name, compiler::excerpt(value)));
}

// Boost's own reader knows no line numbers, quotes or CR line ends.
po::parsed_options parse_config(const std::string& file, const po::options_description& description,
                                const po::options_description& ignored) {
  compiler::TextReader reader(file, compiler::SourceFiles().read_text(file));
  po::parsed_options parsed(&description);
  while (reader.next_line()) {
    const std::string_view line = reader.rest();
    if (line.starts_with('#') || line.starts_with(';')) continue;
    const size_t equals = line.find('=');
    const std::string name = trimmed(line.substr(0, equals));
    if (name.empty() || name.starts_with('-') || equals == std::string_view::npos) {
      reader.fail("expected 'name = value', with an option's name and no dashes, but found " +
                  compiler::excerpt(line));
    }
    const auto find_in = [&](const po::options_description& options) {
      return options.find_nothrow(name, false, /*long_ignore_case=*/true);
    };
    const po::option_description* option = find_in(description);
    if (option == nullptr && find_in(ignored) != nullptr) continue;
    if (option == nullptr) reader.fail("there is no option " + compiler::excerpt(name));
    const std::string value = config_value(reader, trimmed(line.substr(equals + 1)));
    if (option->semantic()->max_tokens() != 0) {
      parsed.options.emplace_back(option->long_name(), std::vector{value});
    } else if (turns_on(reader, name, value)) {
      parsed.options.emplace_back(option->long_name(), std::vector<std::string>());
    }
  }
  return parsed;
}

std::vector<po::option> read_config(const std::string& file,
                                    const po::options_description& description,
                                    const Options& ignored) {
  try {
    return checked(parse_config(file, description, describe(ignored)));
  } catch (const po::error& error) {
    throw compiler::InputError(file, error.what());
  }
}

}  // namespace

Arguments::Arguments(const Options& options, const std::vector<std::string>& words,
                     const Options& ignored) {
  const po::options_description description = describe(options);
  std::vector<po::option> given;
  try {
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    given = checked(po::command_line_parser(words).options(description).style(style).run());
  } catch (const po::unknown_option& error) {
    // Boost loops for ever if a user's text in one of its messages looks like a placeholder.
    throw UsageError(fmt::format("unrecognised option '{}'", error.get_option_name()));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
  if (const auto config = std::ranges::find(given, "config", &po::option::string_key);
      config != given.end()) {
    const std::vector<po::option> saved = read_config(config->value[0], description, ignored);
    given.insert(given.begin(), saved.begin(), saved.end());
    config_value_count_ = saved.size();
  }
  for (const po::option& option : given) {
    const std::string value = option.value.empty() ? "" : option.value[0];
    if (option.position_key >= 0) {
      std::ranges::move(expand_wildcards(value), std::back_inserter(files_));
    } else if (value.starts_with("--")) {
      throw UsageError(fmt::format("--{} needs a value before {}", option.string_key, value));
    } else {
      values_.emplace_back(option.string_key, value);
    }
  }
}

bool Arguments::has(const std::string& name) const { return text(name).has_value(); }

bool Arguments::on_command_line(const std::string& name) const {
  return std::ranges::any_of(std::span(values_).subspan(config_value_count_),
                             [&](const auto& value) { return value.first == name; });
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const std::vector<std::string> values = all(name.c_str());
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::string Arguments::required(const std::string& name) const {
  if (!has(name)) throw UsageError(fmt::format("--{} is required", name));
  return *text(name);
}

std::vector<std::pair<std::string, std::string>> Arguments::all(
    std::initializer_list<std::string_view> names) const {
  auto values = values_;
  std::erase_if(values,
                [&](const auto& value) { return std::ranges::count(names, value.first) == 0; });
  return values;
}

std::vector<std::string> Arguments::all(const char* name) const {
  std::vector<std::string> values;
  for (const auto& [key, value] : values_) {
    if (key == name) values.push_back(value);
  }
  return values;
}

double Arguments::real(const std::string& name, double least, double most, double otherwise) const {
  if (!has(name)) return otherwise;
  const double value = parse_real(*text(name), "--" + name);
  if (value < least || value > most)
    throw UsageError(fmt::format("--{} must be from {} to {}, not {}", name, least, most, value));
  return value;
}

uint32_t Arguments::integer(const std::string& name, uint32_t least, uint32_t most,
                            uint32_t otherwise) const {
  const double value = real(name, least, most, otherwise);
  if (value != std::floor(value))
    throw UsageError(fmt::format("--{} must be a whole number, not {}", name, value));
  return static_cast<uint32_t>(value);
}

size_t Arguments::choice(const std::string& name, const std::vector<std::string>& choices) const {
  return has(name) ? parse_choice(*text(name), "--" + name, choices) : 0;
}

const std::vector<std::string>& Arguments::files(const char* what, size_t least,
                                                 size_t most) const {
  if (files_.size() < least) throw UsageError(fmt::format("{} is missing", what));
  if (files_.size() > most)
    throw UsageError(fmt::format("unexpected '{}' after {}", files_[most], what));
  return files_;
}

std::string help_text(const Options& options) {
  return (std::ostringstream() << describe(options)).str();
}

double parse_real(std::string_view text, std::string_view what) {
  double value = 0;
  if (!compiler::parse_number(text, value) || !std::isfinite(value)) {
    throw UsageError(fmt::format("{} needs a number, not '{}'", what, text));
  }
  return value;
}

size_t parse_choice(std::string_view text, std::string_view what,
                    const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end())
    throw UsageError(
        fmt::format("{} must be one of {}; not '{}'", what, fmt::join(choices, ", "), text));
  return found - choices.begin();
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(trimmed(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  return parts;
}

}  // namespace pf::cli
