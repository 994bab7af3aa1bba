// Flattens Tiled's typed properties into names with sets of values. A member of a class is named
// `PROPERTY.MEMBER`. Each item of a list, and each flag of an enum, is one value of its property.
#include "compiler/import/level/tiled/properties.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <vector>

#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler::tiled {
namespace {

/// A property, a member or an item of a list, however the file spells it.
struct Entry {
  std::string name;
  const Node* content;  ///< Holds the text, the members or the items.
  std::string type;     ///< Empty where JSON states none: in a class, and before version 1.2.
  std::string custom_type;
};

bool is_xml(const Node& node) { return !node.document->root().name.empty(); }

Entry entry_of(const Node& node) {
  const Node* value = node.find("value");
  const bool is_record = is_xml(node) || (node.name.empty() && !node.children.empty() &&
                                          (value != nullptr || node.find("name") != nullptr));
  if (!is_record) return {node.name, &node};
  // A text of several lines stands inside its XML element, and a null in JSON leaves no node.
  const bool has_value = value != nullptr && !(is_xml(node) && value->value.empty());
  static const Node no_value;
  const Node* otherwise = is_xml(node) ? &node : &no_value;
  return {node.text("name"), has_value ? value : otherwise,
          node.find("type") != nullptr ? node.text("type") : "string",
          node.text("propertytype") + node.text("propertyType")};
}

std::span<const Node> members_of(const Node& content) {
  if (content.children.empty() || content.children[0].name.empty()) return {};
  return is_xml(content) ? content.list("properties") : content.children;
}

std::vector<const Node*> items_of(const Node& content) {
  std::vector<const Node*> items;
  for (const Node& child : content.children) {
    if (child.name == (is_xml(content) ? "item" : "")) items.push_back(&child);
  }
  return items;
}

void erase_members(const std::string& name, Properties& properties) {
  // In the order of names, '/' follows '.'.
  properties.erase(properties.lower_bound(name + '.'), properties.lower_bound(name + '/'));
}

/// The names that the number of an enum stands for: an index, or one bit for each flag.
void add_enum_names(const Node& definition, uint32_t number, Values& values) {
  const std::span<const Node> names = definition.list("values");
  const bool are_flags = definition.flag("valuesAsFlags");
  for (size_t index = 0; index < names.size(); ++index) {
    if (are_flags ? index < 32 && (number >> index & 1) != 0 : index == number) {
      values.insert(names[index].value);
    }
  }
}

class Flattener {
 public:
  explicit Flattener(const Project& project) : project_(project) {}

  void add_defaults(const Node& definition, const std::string& prefix, Properties& properties) {
    if (++depth_ > kMaxNesting) definition.fail("this class is a member of itself");
    for (const Node& node : definition.list("members")) {
      const Entry member = entry_of(node);
      add(prefix + member.name, member, properties);
    }
    --depth_;
  }

  /// Replaces all that `properties` holds under this name.
  void add(const std::string& name, const Entry& entry, Properties& properties) {
    const std::vector<const Node*> items = items_of(*entry.content);
    if (entry.type == "list" || !items.empty()) return add_list(name, items, properties);
    if (entry.type != "class" && members_of(*entry.content).empty()) {
      properties[name] = values_of(entry);
      return;
    }
    erase_members(name, properties);
    if (const Node* definition = project_.custom_type(entry.custom_type)) {
      add_defaults(*definition, name + '.', properties);
    }
    add_members(name, entry, properties);
  }

 private:
  void add_list(const std::string& name, std::span<const Node* const> items,
                Properties& properties) {
    erase_members(name, properties);
    properties[name].clear();
    for (const Node* item : items) {
      Properties of_item;
      add(name, entry_of(*item), of_item);
      for (auto& [member, values] : of_item) properties[member].merge(values);
    }
  }

  void add_members(const std::string& name, const Entry& entry, Properties& properties) {
    const Node* definition = project_.custom_type(entry.custom_type);
    for (const Node& node : members_of(*entry.content)) {
      Entry member = entry_of(node);
      const Node* declared =
          definition == nullptr ? nullptr : definition->find_item("members", "name", member.name);
      if (declared != nullptr) {
        const Entry declaration = entry_of(*declared);
        member.type = declaration.type;
        member.custom_type = declaration.custom_type;
      }
      // A nested class keeps the defaults that the class around it gave it.
      if (declared != nullptr && member.type == "class") {
        add_members(name + '.' + member.name, member, properties);
      } else {
        add(name + '.' + member.name, member, properties);
      }
    }
  }

  Values values_of(const Entry& entry) const {
    const std::string& text = entry.content->value;
    Values values{text};
    const Node* definition = project_.custom_type(entry.custom_type);
    uint32_t number = 0;
    if (definition != nullptr && entry.type == "int" && parse_number(text, number)) {
      add_enum_names(*definition, number, values);
    }
    // Tiled joins flags with a bare comma. Without a type, that is all there is to know them by.
    const bool may_be_flags =
        !entry.custom_type.empty() || (entry.type.empty() && text.find(", ") == std::string::npos);
    if (may_be_flags) {
      Values flags;
      values.merge(boost::split(flags, text, boost::is_any_of(",")));
    }
    return values;
  }

  const Project& project_;
  uint32_t depth_ = 0;
};

std::string class_of(const Node& owner) {
  // In JSON a layer's type is its kind. Tiles and objects have been saved with either word.
  const bool is_json_layer =
      std::ranges::any_of(std::initializer_list<const char*>{"data", "chunks", "objects", "layers"},
                          [&](const char* content) { return owner.find(content) != nullptr; });
  const std::string name = owner.text("class");
  return name.empty() && !is_json_layer ? owner.text("type") : name;
}

}  // namespace

void Traits::add(const Node& owner, const Project& project) {
  if (const std::string name = class_of(owner); !name.empty()) {
    class_name_ = name;
    defaults_.clear();
    if (const Node* definition = project.custom_type(name)) {
      Flattener(project).add_defaults(*definition, {}, defaults_);
    }
  }
  add_properties(owner.list("properties"), project);
}

void Traits::add_properties(std::span<const Node> list, const Project& project) {
  for (const Node& node : list) {
    const Entry entry = entry_of(node);
    Flattener(project).add(entry.name, entry, set_);
  }
}

void Traits::inherit(const Traits& outer) {
  if (class_name_.empty()) class_name_ = outer.class_name_;
  defaults_.insert(outer.defaults_.begin(), outer.defaults_.end());
  set_.insert(outer.set_.begin(), outer.set_.end());
}

Properties Traits::properties() const {
  Properties all = set_;
  all.insert(defaults_.begin(), defaults_.end());
  if (!class_name_.empty()) all["type"].insert(class_name_);
  return all;
}

}  // namespace pf::compiler::tiled
