#!/usr/bin/env bash
# Builds a game that takes the working tree through FetchContent, and asks for nothing more.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset "${!GIT_@}"
git init -q -b main crumple
tar -C "$here/../.." -c --exclude='./build*' --exclude='./.*' --exclude=./out . | tar -C crumple -x
git -C crumple add .
git -C crumple -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm "The working tree"

cp -r "$here/game" game
cmake -S game -B build -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 -DREPOSITORY="file://$scratch/crumple"
cmake --build build
build/game
[ "$(find build -name 'libcrumple*' -printf %f)" = libcrumple_core.a ]
