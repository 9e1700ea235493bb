#include "scenario/names.h"

#include "crumple/authoring/typed_text.h"

namespace crumple::app {

void ScenarioNames::reserve(const TomlValue& root) {
  const auto note = [&](Node table) {
    if (const TomlValue* name = authoring::find_key(table, "name"))
      reserved_.insert(authoring::lower_case(authoring::trimmed(name->text)));
  };
  for (Node value : root.items) {
    note(value);
    if (value.is_array()) std::ranges::for_each(value.items, note);
  }
}

Key ScenarioNames::key(std::string& to) {
  return {"name", [this, &to](Node node) {
            to = authoring::trimmed(authoring::to_text(node));
            const auto is_odd = [](unsigned char c) {
              return c < ' ' || std::string_view("/\\:*?\"<>|").find(static_cast<char>(c)) !=
                                    std::string::npos;
            };
            if (to.empty() || to.size() > 100 || std::ranges::any_of(to, is_odd)) {
              refuse("found \"{}\"; allowed: 1 to 100 characters that a file's name may have", to);
            }
            if (!names_.insert(authoring::lower_case(to)).second)
              refuse("found \"{}\"; allowed: a name that nothing else has", to);
          }};
}

std::string ScenarioNames::spare(const std::string& stem) {
  std::string name = stem;
  int& number = spare_numbers_.try_emplace(stem, 1).first->second;
  while (reserved_.contains(name) || !names_.insert(name).second)
    name = fmt::format("{}{}", stem, ++number);
  return name;
}

}  // namespace crumple::app
