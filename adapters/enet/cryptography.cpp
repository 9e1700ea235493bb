#include <sodium.h>

#include "crumple/enet.h"

namespace crumple::enet {
namespace {

static_assert(crypto_auth_hmacsha256_BYTES == Cryptography::size);

bool start_sodium() {
  static const bool is_started = sodium_init() >= 0;
  return is_started;
}

bool hmac_sha_256(void* /*user*/, ByteSpan key, ByteSpan message, std::uint8_t* hash) {
  crypto_auth_hmacsha256_state state;
  const bool is_done = start_sodium() &&
                       crypto_auth_hmacsha256_init(&state, key.data(), key.size()) == 0 &&
                       crypto_auth_hmacsha256_update(&state, message.data(), message.size()) == 0 &&
                       crypto_auth_hmacsha256_final(&state, hash) == 0;
  sodium_memzero(&state, sizeof state);
  return is_done;
}

bool system_random_bytes(void* /*user*/, std::uint8_t* bytes, std::size_t count) {
  if (!start_sodium()) return false;
  randombytes_buf(bytes, count);
  return true;
}

}  // namespace

Cryptography cryptography() { return {hmac_sha_256, system_random_bytes}; }

}  // namespace crumple::enet
