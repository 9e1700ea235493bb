#include "scenario/names.h"

#include "text/words.h"

namespace crumple::app {

void ScenarioNames::reserve(const toml::table& root) {
  const auto note = [&](Node table) {
    const toml::node* name =
        table.is_table() ? authoring::find_key(*table.as_table(), "name") : nullptr;
    if (name != nullptr)
      reserved_.insert(authoring::lower_case(authoring::trimmed(name->value_or(std::string()))));
  };
  for (const auto& [key, value] : root) {
    note(value);
    if (value.is_array()) std::ranges::for_each(*value.as_array(), note);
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
              authoring::refuse(
                  "found \"{}\"; allowed: 1 to 100 characters that a file's name may have", to);
            }
            if (!names_.insert(authoring::lower_case(to)).second)
              authoring::refuse("found \"{}\"; allowed: a name that nothing else has", to);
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
