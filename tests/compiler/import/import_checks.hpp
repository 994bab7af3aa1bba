#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "pf/compiler/error.hpp"

namespace pf::test {

/// The message of the Error that `action` throws; empty if it throws none.
template <class Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const compiler::Error& error) {
    return error.what();
  }
  return {};
}

/// The same text as other editors and systems save it.
inline std::vector<std::string> as_people_save(const std::string& text) {
  const auto with = [&](char from, const std::string& to) {
    std::string changed;
    for (const char letter : text) changed += letter == from ? to : std::string(1, letter);
    return changed;
  };
  return {with('\n', "\r\n"),    with('\n', "\r"), with('\n', " \n\n"),
          "\xEF\xBB\xBF" + text, text + "\n\n \n", text.substr(0, text.size() - 1)};
}

}  // namespace pf::test

#define CHECK_SAYS(message, part) \
  CHECK(doctest::String((message).c_str()) == doctest::Contains(part))
