#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "compiler/base/quoting.hpp"

namespace pf::compiler {

/// Walks text by lines and words, and throws InputError with the line where it stands.
/// Lines may end in LF, CRLF or CR. `what` names the expected thing in messages.
class TextReader {
 public:
  TextReader(std::filesystem::path file, std::string text);
  TextReader(const TextReader&) = delete;
  TextReader& operator=(const TextReader&) = delete;

  /// Moves to the next line that is not blank. False at the end of the text.
  bool next_line();
  /// The same, but stops at blank lines too.
  bool next_line_or_blank();
  /// What is left of the line, without the blanks around it.
  std::string_view rest();
  /// Takes the line from its very start, blanks and all.
  std::string_view whole_line();
  bool at_line_end();
  void expect_line_end();
  size_t words_left() const;

  /// The next word, which stays unread. Empty at the end of the line.
  std::string_view peek_word();
  std::string_view word(std::string_view what);
  /// Takes the next word if it is `keyword`, in any letter case.
  bool accept(std::string_view keyword);
  void expect(std::string_view keyword);
  int64_t integer(std::string_view what, int64_t least, int64_t most);
  /// A finite number with a decimal point, whatever the locale.
  double real(std::string_view what);

  /// The text after the current line.
  std::string_view lines_ahead() const { return unread_; }
  /// An upper bound for counts that a header claims.
  size_t bytes_left() const { return line_.size() + unread_.size(); }
  size_t line_number() const { return line_number_; }
  const std::filesystem::path& file() const { return file_; }
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::filesystem::path file_;
  std::string text_;
  std::string_view unread_;
  std::string_view line_;
  std::string_view whole_line_;
  size_t line_number_ = 0;
};

/// True if all of `text` is a number that fits, whatever the locale.
bool parse_number(std::string_view text, double& number);
template <std::integral Number>
bool parse_number(std::string_view text, Number& number) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(last - text.size(), last, number);
  return error == std::errc() && end == last;
}

/// The message for `found` where a whole number within a range was expected.
std::string not_in_range(std::string_view what, int64_t least, int64_t most,
                         std::string_view found);

}  // namespace pf::compiler
