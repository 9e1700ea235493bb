#pragma once
/// Standard error. Standard output is kept for results.

#include <string_view>

namespace crumple::app {

void warn(std::string_view message);
/// Each line of the message is a problem of its own.
void report_error(std::string_view message);
/// Replaces the progress line, on a terminal only. An empty message clears it.
void show_progress(std::string_view message);

}  // namespace crumple::app
