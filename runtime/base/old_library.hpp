// The parts of C++20's library that the runtime uses and libc++ lacks before version 15. Debian's
// and Ubuntu's Emscripten is that old. CMake puts this before every file when it finds them
// missing.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#include <span>

namespace std {

#ifndef __cpp_lib_bit_cast
template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}
#endif

namespace ranges {

struct Itself {
  constexpr auto&& operator()(auto&& item) const { return item; }
};

template <class Key>
constexpr auto by(auto relation, Key key) {
  return [=](auto&& a, auto&& b) { return relation(std::invoke(key, a), std::invoke(key, b)); };
}

#define PF_OVER_RANGE(name)                                             \
  constexpr auto name(auto&& range, auto&&... arguments) {              \
    return std::name(std::begin(range), std::end(range), arguments...); \
  }
PF_OVER_RANGE(all_of)
PF_OVER_RANGE(any_of)
PF_OVER_RANGE(none_of)
PF_OVER_RANGE(copy)
PF_OVER_RANGE(destroy)
PF_OVER_RANGE(fill)
PF_OVER_RANGE(find)
PF_OVER_RANGE(find_if)
PF_OVER_RANGE(partition_point)
PF_OVER_RANGE(reverse)
PF_OVER_RANGE(transform)
PF_OVER_RANGE(uninitialized_value_construct)
#undef PF_OVER_RANGE

#define PF_IN_ORDER(name)                                                \
  template <class Less = std::less<>, class Key = Itself>                \
  constexpr auto name(auto&& range, Less less = {}, Key key = {}) {      \
    return std::name(std::begin(range), std::end(range), by(less, key)); \
  }
PF_IN_ORDER(is_sorted)
PF_IN_ORDER(min_element)
PF_IN_ORDER(sort)
#undef PF_IN_ORDER

template <class Less = std::less<>, class Key = Itself>
constexpr auto lower_bound(auto&& range, const auto& value, Less less = {}, Key key = {}) {
  return std::partition_point(std::begin(range), std::end(range),
                              [&](auto&& item) { return less(std::invoke(key, item), value); });
}

template <class Less = std::less<>, class Key = Itself>
constexpr auto upper_bound(auto&& range, const auto& value, Less less = {}, Key key = {}) {
  return std::partition_point(std::begin(range), std::end(range),
                              [&](auto&& item) { return !less(value, std::invoke(key, item)); });
}

template <class Iterator>
struct Stretch {
  Iterator first, last;
  constexpr Iterator begin() const { return first; }
  constexpr Iterator end() const { return last; }
  constexpr auto data() const { return std::to_address(first); }
  constexpr size_t size() const { return static_cast<size_t>(last - first); }
};

template <class Less = std::less<>, class Key = Itself>
constexpr auto equal_range(auto&& range, const auto& value, Less less = {}, Key key = {}) {
  auto first = ranges::lower_bound(range, value, less, key);
  return Stretch<decltype(first)>{first, ranges::upper_bound(range, value, less, key)};
}

constexpr auto unique(auto&& range) {
  auto first = std::unique(std::begin(range), std::end(range));
  return Stretch<decltype(first)>{first, std::end(range)};
}

template <class Same = std::equal_to<>, class Key = Itself, class OtherKey = Itself>
constexpr bool equal(auto&& range, auto&& other, Same same = {}, Key key = {},
                     OtherKey other_key = {}) {
  return std::equal(
      std::begin(range), std::end(range), std::begin(other), std::end(other),
      [&](auto&& a, auto&& b) { return same(std::invoke(key, a), std::invoke(other_key, b)); });
}

}  // namespace ranges
}  // namespace std
