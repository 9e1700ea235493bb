#pragma once
/// Text on its way in and out.

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"

namespace crumple::c {

/// Joins texts and numbers into a message.
template <typename... Parts>
std::string words(const Parts&... parts) {
  return error_of(parts...).message;
}

inline const char* text_of(const char* text) { return text != nullptr ? text : ""; }

inline std::vector<std::string> split_names(const char* text) {
  std::vector<std::string> names;
  for (std::string_view rest = text_of(text); !rest.empty();) {
    names.emplace_back(rest.substr(0, rest.find(',')));
    rest.remove_prefix(std::min(names.back().size() + 1, rest.size()));
  }
  return names;
}

/// One copy of each text, with the closing zero that a view lacks, for as long as this lives.
class Texts {
 public:
  const char* keep(std::string_view text) {
    const auto found = kept_.find(text);
    return (found != kept_.end() ? found : kept_.emplace(text).first)->c_str();
  }
  const char* keep_joined(const std::vector<std::string>& names) {
    std::string all;
    for (const std::string& name : names) all += (all.empty() ? "" : ",") + name;
    return keep(all);
  }

 private:
  std::set<std::string, std::less<>> kept_;
};

}  // namespace crumple::c
