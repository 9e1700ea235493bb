#pragma once
/// A client proves that it knows the password with a keyed hash of the authority's random
/// challenge. Each connection gets another, so no proof serves twice.

#include "net/records.h"

namespace crumple {

class Password {
 public:
  void set(std::string secret) { secret_ = std::move(secret); }
  Result<void> set_cryptography(const Cryptography& functions);
  bool is_set() const { return !secret_.empty(); }
  bool has_cryptography() const { return functions_.keyed_hash != nullptr; }
  /// Whether it can be used as it is set up.
  Result<void> check() const;

  Result<wire::Challenge> challenge() const;
  Result<wire::Proof> prove(const wire::Challenge& challenge) const;
  Result<void> verify(const wire::Challenge& challenge, const wire::Proof& proof) const;

 private:
  Result<wire::Token> random_token() const;
  Result<wire::Token> hash_of(const wire::Challenge& challenge, const wire::Token& salt) const;

  std::string secret_;
  Cryptography functions_;
};

inline constexpr std::string_view wrong_password = "the password is wrong";

}  // namespace crumple
