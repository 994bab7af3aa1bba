// The selectors that pick a mark, and what their names say about walls.
#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace pf::compiler {

/// From weakest to strongest.
enum class Role {
  kAlias,   ///< Accepted, but left out of lists.
  kListed,  ///< Offered as a candidate.
  kHint,    ///< May mean walls, so it must not be passed over in silence.
  kMarker,  ///< Means walls by common convention.
};

struct Label {
  std::string selector;
  Role role = Role::kListed;
  /// The tileset or layer that gives a number its meaning, as in `tile:SCOPE:7`.
  std::string scope;
  std::string remark;  ///< Printed beside the candidate.
};
using Labels = std::vector<Label>;
using Values = std::set<std::string>;
/// A name has several values if it is a list, an enum with flags, or both a class and a property.
using Properties = std::map<std::string, Values>;

inline constexpr const char* kAnyTile = "tile:any";
inline constexpr const char* kAnyShape = "shape:any";

void append(Labels& labels, const Labels& more);
Label layer_label(const std::string& name);
Labels property_labels(const Properties& properties);
/// True if a property says outright that something is no wall.
bool denies_wall(const Properties& properties);

std::string lower_case(std::string_view text);
/// Both ignore the letter case of `text`.
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words);
bool mentions(std::string_view text, std::initializer_list<std::string_view> words);

}  // namespace pf::compiler
