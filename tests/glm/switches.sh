#!/bin/sh
# A game that sets a switch of GLM's either works, or is stopped by a message that names the switch.
# usage: switches.sh COMPILER CRUMPLE_INCLUDE_FOLDER GLM_INCLUDE_FOLDER
set -eu
compiler=$1 include=$2 glm=$3
source=$(dirname "$0")/boundary.cpp
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile() { "$compiler" -std=c++20 -I"$include" -I"$glm" "$source" "$@" 2>"$work/errors"; }
compile -DLIBRARY -O1 -c -o "$work/library.o" || { cat "$work/errors"; exit 1; }

failures=0
# usage: try OUTCOMES SWITCH...   A refusal must name the first switch.
try() {
  allowed=$1 named=$2
  shift
  for switch; do
    shift
    set -- "$@" "-DGLM_FORCE_$switch"
  done
  if compile "$@" "$work/library.o" -o "$work/game"; then
    if "$work/game"; then outcome=works; else outcome="goes wrong"; fi
  elif grep -q "error.*Crumple.*GLM_FORCE_$named" "$work/errors"; then
    outcome=refused
  else
    outcome="fails with no message of ours"
  fi
  echo "$*: $outcome"
  case $allowed in *"$outcome"*) ;; *) failures=$((failures + 1)) ;; esac
}

try works DEPTH_ZERO_TO_ONE LEFT_HANDED RADIANS EXPLICIT_CTOR XYZW_ONLY INLINE PURE
try works INTRINSICS ALIGNED_GENTYPES
try refused QUAT_DATA_WXYZ
try refused SIZE_T_LENGTH
try refused DEFAULT_ALIGNED_GENTYPES INTRINSICS
try refused SWIZZLE INTRINSICS
# What these do depends on GLM's version and on the compiler.
for each in QUAT_DATA_XYZW CTOR_INIT SWIZZLE DEFAULT_ALIGNED_GENTYPES CXX03 SINGLE_ONLY; do
  try "works or refused" "$each"
done
try "works or refused" PRECISION_LOWP_FLOAT PRECISION_MEDIUMP_DOUBLE PRECISION_LOWP_INT
[ "$failures" -eq 0 ]
