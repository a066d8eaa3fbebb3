#!/bin/sh
# Usage: check_symbols.sh NM ARCHIVE
# Fails if a unit built for one instruction set holds a function that the linker could hand to
# other code: a weak one whose name lacks that instruction set's namespace.
set -eu
symbols=$("$1" --demangle --defined-only "$2")
echo "$symbols" | awk '
  /:$/ { isa = split($0, parts, ".") > 3 ? "isa_" parts[2] : "" }
  isa != "" && $2 == "W" && !index($0, isa) { print isa " leaks " $0; leaks = 1 }
  END { exit leaks }'
