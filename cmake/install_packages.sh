#!/bin/sh
# As root on Debian, installs the packages that the build needs and any named as arguments.
# For anyone else it does nothing, and CMake fetches the libraries that it cannot find.
set -eu
[ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || exit 0

missing=
for package in g++ cmake libxsimd-dev libeigen3-dev nlohmann-json3-dev libpugixml-dev \
  libcli11-dev libcpp-httplib-dev pkg-config doctest-dev libbenchmark-dev "$@"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Missing packages:$missing. Installing them with apt."
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
