#!/usr/bin/env bash
# Checks that an installation's Jolt adapter follows the game's Jolt. It writes to the current folder.
# Arguments: the prefix of the installation, and that of a Jolt.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
package=$(echo "$1"/lib*/cmake/crumple)

# Arguments: Jolt's configurations, the game's, and the defines that the game must get.
expect_defines() {
  cmake -S "$here/jolt_defines" -B defines -G Ninja --log-level=WARNING -DPACKAGE="$package" \
    -DBUILT="$1" -DCMAKE_BUILD_TYPE="$2" >/dev/null
  diff <(printf %s "$3") defines/defines
}

echo "An installed Jolt gives the defines that it was built with."
expect_defines DISTRIBUTION Release "NDEBUG JPH_DEBUG_RENDERER JPH_NO_DEBUG"
expect_defines DISTRIBUTION Debug "JPH_DEBUG_RENDERER JPH_NO_DEBUG"
expect_defines RELEASE "" "JPH_DEBUG_RENDERER JPH_PROFILE_ENABLED JPH_NO_DEBUG"
expect_defines "DEBUG;DISTRIBUTION" Debug "JPH_DEBUG_RENDERER JPH_PROFILE_ENABLED"

[ -f "$package/crumple-jolt.cmake" ] || exit 0
echo "The adapter takes the defines of the game's Jolt::Jolt, and stops if its library has others."
cmake -S "$here/other_jolt" -B other_jolt -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$1;$2"
cmake --build other_jolt
if (ulimit -c 0 && other_jolt/start) 2>stopped; then exit 1; fi
grep -E 'only (Jolt|the adapter) has JPH_CROSS_PLATFORM_DETERMINISTIC\.' stopped
