#include "console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace crumple::app {

namespace {

/// A name from a file must not steer the terminal.
std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    shown += (byte < ' ' && byte != '\t') || byte == 0x7f ? '?' : letter;
  }
  return shown;
}

void print_lines(std::string_view kind, std::string_view message) {
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    fmt::print(stderr, "{}: {}\n", kind, printable(message.substr(start, end - start)));
    start = end + 1;
  }
}

}  // namespace

void show_progress(std::string_view message) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\033[K{}", printable(message));
}

void warn(std::string_view message) {
  show_progress("");
  print_lines("warning", message);
}

void report_error(std::string_view message) {
  show_progress("");
  print_lines("error", message);
}

}  // namespace crumple::app
