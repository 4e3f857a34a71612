# shellcheck shell=bash
# Sourced by the other scripts. Sets $root and $build_dir, both absolute.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build_dir=$(realpath --canonicalize-missing "${CITECAST_BUILD_DIR:-$root/build}")
export CITECAST_BUILD_DIR=$build_dir
