#pragma once

#include <csignal>
#include <functional>

#include "support/files.h"

namespace crumple::testing {

/// A child process, which is ended with the test.
class Child {
 public:
  /// `output` is a file for what it prints.
  Child(const std::vector<std::string>& words, const std::string& output);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Its exit status, once it has ended.
  std::optional<int> status();
  /// Sends it a signal, and returns its exit status, or -1 if the signal killed it.
  int stop(int signal);

 private:
  int id_ = 0;
  std::optional<int> status_;
};

/// Polls until `is_done`, and throws if that takes over two minutes.
void wait_until(const std::string& what, const std::function<bool()>& is_done);

/// Whether a child has printed this into the file yet.
bool has_line(const std::string& log, const std::string& part);
/// Waits for a server to say where it listens.
std::string address_in(const std::string& log);

}  // namespace crumple::testing
