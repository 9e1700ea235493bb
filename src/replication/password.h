#pragma once
/// A client proves that it knows the password with a keyed hash of the authority's random
/// challenge. Each connection gets another, so no proof serves twice.

#include "net/records.h"

namespace crumple {

class Password {
 public:
  explicit Password(Memory memory) : secret_(memory) {}

  void set(std::string_view secret) { secret_ = secret; }
  Result<void> set_cryptography(const Cryptography& functions);
  bool is_set() const { return !secret_.empty(); }
  bool has_cryptography() const { return functions_.keyed_hash != nullptr; }
  /// Fails if the password is too long, or is set without cryptography.
  Result<void> check() const;

  /// For a challenge, or the salt of a proof.
  Result<wire::Token> random_token() const;
  Result<wire::PasswordProof> prove(const wire::Challenge& challenge) const;
  Result<void> verify(const wire::Challenge& challenge, const wire::PasswordProof& proof) const;

 private:
  Result<wire::Token> hash_of(const wire::Challenge& challenge, const wire::Token& salt) const;

  std::pmr::string secret_;
  Cryptography functions_;
};

inline constexpr std::string_view wrong_password = "the password is wrong";

}  // namespace crumple
