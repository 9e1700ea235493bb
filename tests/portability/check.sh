#!/usr/bin/env bash
# Builds the core for each platform that is named, or for all, and runs its pinned hashes there.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
sources=$root/.deps/portability
[ $# -gt 0 ] || set -- clang aarch64 windows
for platform in "$@"; do
  if [ ! -f "$root/cmake/toolchains/$platform.cmake" ]; then
    echo "there is no platform \"$platform\"; allowed: clang, aarch64, windows" >&2
    exit 2
  fi
done

# Debian has no Highway for MinGW, so it is built from the source of Debian's package. GLM is only
# headers, which must be apart from the rest of this machine's.
if [ ! -d "$sources/highway" ]; then
  mkdir -p "$sources/include"
  ln -sfn /usr/include/glm "$sources/include/glm"
  package=$(cd "$sources" && apt-get download --print-uris libhwy-dev | cut -d"'" -f2)
  version=$(dpkg-query -W -f '${source:Upstream-Version}' libhwy-dev)
  /usr/lib/apt/apt-helper download-file "${package%/*}/highway_$version.orig.tar.gz" "$sources/highway.tar.gz"
  tar -xf "$sources/highway.tar.gz" -C "$sources"
  mv "$sources/highway-$version" "$sources/highway"
fi

export WINEPREFIX=$sources/wine WINEDEBUG=-all
CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache || true)
export CMAKE_CXX_COMPILER_LAUNCHER
for platform in "$@"; do
  build=$root/build-portability/$platform
  cmake -S "$root/tests/portability" -B "$build" -G Ninja --log-level=WARNING \
    --toolchain "$root/cmake/toolchains/$platform.cmake" -DSOURCES="$sources"
  cmake --build "$build"
  ctest --test-dir "$build" --verbose --no-tests=error | sed -n 's/^[0-9]*: //p'
  echo "the pinned hashes hold with $platform"
done
