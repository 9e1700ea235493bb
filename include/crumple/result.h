#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>

namespace crumple {

/// Why a call refused its input, in words for the person who supplied it.
struct Error {
  std::string message;  ///< What was found, and what is allowed.
};

/// A value or an `Error`. Asking for the one that it does not hold is a misuse, and asserts.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  bool ok() const { return value_.has_value(); }
  explicit operator bool() const { return ok(); }

  T& value() & {
    assert(ok());
    return *value_;  // NOLINT(bugprone-unchecked-optional-access)
  }
  const T& value() const& {
    assert(ok());
    return *value_;  // NOLINT(bugprone-unchecked-optional-access)
  }
  T value() && { return std::move(value()); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

  const Error& error() const {
    assert(!ok());
    return error_;
  }

 private:
  std::optional<T> value_;
  Error error_;
};

/// Success, written `{}`, or an `Error`.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : ok_(false), error_(std::move(error)) {}

  bool ok() const { return ok_; }
  explicit operator bool() const { return ok_; }

  const Error& error() const {
    assert(!ok());
    return error_;
  }

 private:
  bool ok_ = true;
  Error error_;
};

}  // namespace crumple
