#include "compiler/import/level/labels.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

namespace pf::compiler {
namespace {

bool is_off(std::string_view value) { return is_one_of(value, {"", "0", "false", "no", "none"}); }

bool is_about_walls(std::string_view text) {
  return mentions(text,
                  {"colli", "solid", "wall", "blocked", "blocking", "obstacle", "impassable"});
}

Role property_role(const std::string& name, const std::string& value) {
  if (is_one_of(name, {"solid", "collides"}) && is_one_of(value, {"true"})) return Role::kMarker;
  if (is_one_of(name, {"walkable", "passable"})) return is_off(value) ? Role::kHint : Role::kListed;
  if (is_off(value)) return Role::kAlias;
  return is_about_walls(name) || is_about_walls(value) ? Role::kHint : Role::kListed;
}

}  // namespace

void append(Labels& labels, const Labels& more) {
  labels.insert(labels.end(), more.begin(), more.end());
}

Label layer_label(const std::string& name) {
  if (is_one_of(name, {"collision", "collisions", "wall", "walls"})) {
    return {"layer:" + name, Role::kMarker};
  }
  return {"layer:" + name, mentions(name, {"colli", "obstacle"}) ? Role::kHint : Role::kListed};
}

Labels property_labels(const Properties& properties) {
  Labels labels;
  for (const auto& [name, values] : properties) {
    const std::string selector = "prop:" + name;
    if (!std::ranges::all_of(values, is_off)) labels.push_back({selector, Role::kAlias});
    for (const std::string& value : values) {
      labels.push_back({(selector + '=').append(value), property_role(name, value)});
    }
  }
  return labels;
}

bool denies_wall(const Properties& properties) {
  return std::ranges::any_of(properties, [](const auto& property) {
    return is_about_walls(property.first) && std::ranges::all_of(property.second, is_off);
  });
}

std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(text)) != words.end();
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(
      words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

}  // namespace pf::compiler
