#include "compiler/import/text_reader.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <cstring>
#include <utility>

#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

}  // namespace

TextReader::TextReader(std::filesystem::path file, std::string text)
    : file_(std::move(file)), text_(std::move(text)), unread_(text_) {}

bool TextReader::next_line() {
  while (next_line_or_blank()) {
    if (!at_line_end()) return true;
  }
  return false;
}

bool TextReader::next_line_or_blank() {
  line_ = {};
  if (unread_.empty()) return false;
  whole_line_ = line_ =
      unread_.substr(0, std::strcspn(&text_[text_.size() - unread_.size()], "\r\n"));
  unread_.remove_prefix(line_.size());
  if (!unread_.empty()) unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : 1);
  ++line_number_;
  return true;
}

std::string_view TextReader::rest() {
  while (!at_line_end() && is_blank(line_.back())) line_.remove_suffix(1);
  return std::exchange(line_, {});
}

std::string_view TextReader::whole_line() {
  line_ = {};
  return whole_line_;
}

bool TextReader::at_line_end() {
  while (!line_.empty() && is_blank(line_.front())) line_.remove_prefix(1);
  return line_.empty();
}

void TextReader::expect_line_end() {
  if (!at_line_end()) fail(fmt::format("unexpected {} at the end of the line", excerpt(rest())));
}

size_t TextReader::words_left() const {
  size_t words = 0;
  for (size_t at = 0; at < line_.size(); ++at) {
    if (!is_blank(line_[at]) && (at == 0 || is_blank(line_[at - 1]))) ++words;
  }
  return words;
}

std::string_view TextReader::peek_word() {
  if (at_line_end()) return {};
  return {line_.begin(), std::ranges::find_if(line_, is_blank)};
}

std::string_view TextReader::word(std::string_view what) {
  const std::string_view found = peek_word();
  if (found.empty()) {
    fail(fmt::format("expected {} but the {} ends", what, unread_.empty() ? "file" : "line"));
  }
  line_.remove_prefix(found.size());
  return found;
}

bool TextReader::accept(std::string_view keyword) {
  const std::string_view found = peek_word();
  if (found != keyword && (found.size() != keyword.size() ||
                           !boost::algorithm::iequals(found, keyword, std::locale::classic()))) {
    return false;
  }
  line_.remove_prefix(found.size());
  return true;
}

void TextReader::expect(std::string_view keyword) {
  if (accept(keyword)) return;
  const std::string wanted = excerpt(keyword);
  fail(fmt::format("expected {} but found {}", wanted, excerpt(word(wanted))));
}

int64_t TextReader::integer(std::string_view what, int64_t least, int64_t most) {
  const std::string_view found = word(what);
  int64_t number = 0;
  if (!parse_number(found, number) || number < least || number > most) {
    fail(not_in_range(what, least, most, found));
  }
  return number;
}

double TextReader::real(std::string_view what) {
  const std::string_view found = word(what);
  double number = 0;
  if (!parse_number(found, number) || !std::isfinite(number)) {
    fail(fmt::format("{} must be a number such as 1.5, but is {}", what, excerpt(found)));
  }
  return number;
}

void TextReader::fail(const std::string& cause) const {
  throw InputError(file_, std::max<size_t>(line_number_, 1), cause);
}

// Before version 20, libc++ has no std::from_chars for real numbers.
bool parse_number(std::string_view text, double& number) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* last = text.data() + text.size();
  const auto [end, error] = fast_float::from_chars(last - text.size(), last, number);
  return error == std::errc() && end == last;
}

std::string not_in_range(std::string_view what, int64_t least, int64_t most,
                         std::string_view found) {
  return fmt::format("{} must be a whole number from {} to {}, but is {}", what, least, most,
                     excerpt(found));
}

}  // namespace pf::compiler
