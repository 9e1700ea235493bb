#include "console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace crumple::app {

void show_progress(std::string_view message) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\033[K{}", message);
}

void warn(std::string_view message) {
  show_progress("");
  fmt::print(stderr, "warning: {}\n", message);
}

void report_error(std::string_view message) {
  show_progress("");
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    fmt::print(stderr, "error: {}\n", message.substr(start, end - start));
    start = end + 1;
  }
}

}  // namespace crumple::app
