#!/bin/sh
# Installs what `npm run test:toolchains` runs, on Debian 12. It needs root or sudo, and micromamba.
set -eu

prefix=${CARIAL_TOOLCHAINS:-$HOME/.cache/carial-toolchains}
packages='g++ clang llvm libclang-rt-dev python3-coverage default-jdk-headless parallel procps'
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo

# Debian's Go is too old for `go build -cover`, its JaCoCo has no command line, and its Rust has no profiler.
# Its coverage.py is 6.5, and the preset is tested with 7 as well.
conda_install() {
  folder=$prefix/$1
  shift
  [ -d "$folder/bin" ] || micromamba create --quiet --yes --prefix "$folder" --override-channels -c conda-forge "$@"
}
(
  conda_install go go-nocgo
  conda_install jacoco --no-deps jacoco
  conda_install rust rust=1.96 llvm-tools=22
  conda_install python python=3.13 coverage=7
) &
conda=$!

# shellcheck disable=SC2086 # one word for each package
if ! dpkg --status $packages >/dev/null 2>&1; then
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $packages >/dev/null
fi
wait "$conda"
