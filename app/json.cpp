#include "json.h"

namespace crumple::app {

std::string json_text(const Json& json) {
  const std::string text = json.dump(2, ' ', false, Json::error_handler_t::replace);
  std::string joined;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool opens_list = text.compare(at, 2, "[\n") == 0;
    const std::size_t end = opens_list ? text.find_first_not_of("0123456789-+.e, \n", at + 1) : at;
    if (!opens_list || text[end] != ']') {
      joined += text[at];
      continue;
    }
    for (; at < end; ++at) {
      if (text[at] != ' ' && text[at] != '\n') joined += text[at];
      if (text[at] == ',') joined += ' ';
    }
    joined += ']';
  }
  return joined + "\n";
}

}  // namespace crumple::app
