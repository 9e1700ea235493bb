#!/usr/bin/env bash
# Installs a build, moves the installation, and uses it from outside the checkout as a game would.
# Arguments: the build folder, and the prefix of a Jolt.
set -euo pipefail

build=$1
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$here/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cmake --install "$build" --prefix first >/dev/null
prefix="$scratch/moved here"
mv first "$prefix"

echo "Nothing that is installed leads back to the checkout."
if grep -rlF "$checkout" "$prefix"/lib*/{cmake,pkgconfig}; then exit 1; fi
if ldd "$prefix/bin/crumple" | grep -F -e "$checkout" -e "not found"; then exit 1; fi
"$prefix/bin/crumple" crash --out crash
[ "$(stat -c %s crash/picture.png)" -gt 100000 ]

echo "The examples build with find_package, and pass."
cmake -S "$prefix/share/doc/crumple/examples" -B examples -G Ninja --log-level=WARNING \
  -DCMAKE_PREFIX_PATH="$prefix;${2:-}"
cmake --build examples
ctest --test-dir examples --output-on-failure --no-tests=error

"$here/jolt.sh" "$prefix" "${2:-}"

echo "One builds with pkg-config."
read -r flags < <(PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config --cflags --libs crumple-core)
xargs c++ -std=c++20 -o alone "$prefix/share/doc/crumple/examples/body_alone.cpp" <<<"$flags"
LD_LIBRARY_PATH=$(echo "$prefix"/lib*) ./alone

echo "An adapter of the game's own can take the conformance suite."
cmake -S "$here/adapter" -B adapter -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix"
cmake --build adapter
adapter/adapter_tests --gtest_brief=1 | tee passed
grep -qE 'PASSED +] [0-9]{2,} tests' passed

echo "A component that cannot be had is refused by name."
if cmake -S "$here/adapter" -B refused -DCMAKE_PREFIX_PATH="$prefix" -DMORE=havok &>refusal; then exit 1; fi
grep 'has no component "havok"' refusal
