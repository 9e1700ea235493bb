#include "replication/password.h"

#include <algorithm>

#include "base/message.h"

namespace crumple {

Result<void> Password::set_cryptography(const Cryptography& functions) {
  if (functions.keyed_hash == nullptr || functions.random_bytes == nullptr)
    return error_of("keyed_hash or random_bytes is null; allowed: a function for each");
  functions_ = functions;
  return {};
}

Result<void> Password::check() const {
  if (secret_.size() > wire::longest_credential)
    return error_of("the password is too long; allowed: up to ", wire::longest_credential,
                    " bytes");
  if (!is_set() || has_cryptography()) return {};
  return error_of(
      "a password needs a keyed hash and random bytes: give them to the network's "
      "set_cryptography first");
}

Result<wire::Token> Password::random_token() const {
  if (auto checked = check(); !checked) return checked.error();
  wire::Token token{};
  if (is_set() && functions_.random_bytes(functions_.user, token.data(), token.size()))
    return token;
  return error_of("the password cannot be checked: random_bytes has failed");
}

Result<wire::Token> Password::hash_of(const wire::Challenge& challenge,
                                      const wire::Token& salt) const {
  // A game may use the same password for something else.
  constexpr std::string_view purpose = "crumple join";
  std::array<std::uint8_t, purpose.size() + 2 * Cryptography::size> message{};
  std::ranges::copy(
      salt,
      std::ranges::copy(challenge.token, std::ranges::copy(purpose, message.begin()).out).out);
  const Bytes key(secret_.begin(), secret_.end());
  wire::Token hash{};
  if (is_set() && functions_.keyed_hash(functions_.user, key, message, hash.data())) return hash;
  return error_of("the password cannot be checked: keyed_hash has failed");
}

Result<wire::PasswordProof> Password::prove(const wire::Challenge& challenge) const {
  const Result<wire::Token> salt = random_token();
  if (!salt) return salt.error();
  const Result<wire::Token> hash = hash_of(challenge, salt.value());
  if (!hash) return hash.error();
  return wire::PasswordProof{salt.value(), hash.value()};
}

Result<void> Password::verify(const wire::Challenge& challenge,
                              const wire::PasswordProof& proof) const {
  const Result<wire::Token> hash = hash_of(challenge, proof.salt);
  if (!hash) return hash.error();
  // The comparison takes the same time wherever the hashes differ.
  unsigned difference = 0;
  for (std::size_t index = 0; index < proof.hash.size(); ++index)
    difference |= static_cast<unsigned>(hash.value()[index] ^ proof.hash[index]);
  if (difference == 0) return {};
  return error_of(wrong_password);
}

}  // namespace crumple
