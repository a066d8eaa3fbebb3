#!/bin/sh
# Runs libFuzzer under ASan and UBSan, one target at a time. Needs clang and its runtime libraries.
# Usage: sh tests/fuzz/run.sh [SECONDS [TARGET...]]     Targets: json text xml checkpoint profile
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-300}
[ $# -gt 1 ] && shift || set -- json text xml checkpoint profile
out=build/fuzz
mkdir -p $out

for target in "$@"; do
  case $target in
    checkpoint) program=checkpoint start=tests/ditto/golden ;;
    profile) program=profile start=-max_len=100000 ;;
    *) program=readers start=tests/fuzz/seeds/$target ;;
  esac
  if [ ! -x $out/$program ] || [ -n "$(find include tests/fuzz -name '*pp' -newer $out/$program)" ]; then
    ${CXX:-clang++} -std=c++20 -O1 -gline-tables-only -fno-exceptions -D_GLIBCXX_ASSERTIONS \
      -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
      -Iinclude -isystem /usr/include/eigen3 tests/fuzz/${program}_fuzz.cpp -lpugixml -o $out/$program
  fi
  mkdir -p "$out/corpus-$target"
  $out/$program -max_total_time="$seconds" -timeout=60 -print_final_stats=1 -print_funcs=0 \
    -artifact_prefix=$out/ "$out/corpus-$target" "$start"
done
