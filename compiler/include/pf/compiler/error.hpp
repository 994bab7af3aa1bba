#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace pf::compiler {

/// Anything that the user can put right. The message says how.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A fault in an input file, reported as `file:line: cause`.
class InputError : public Error {
 public:
  InputError(const std::filesystem::path& file, const std::string& cause)
      : Error(file.string() + ": " + cause) {}
  InputError(const std::filesystem::path& file, size_t line, const std::string& cause)
      : Error(file.string() + ":" + std::to_string(line) + ": " + cause) {}
};

}  // namespace pf::compiler
