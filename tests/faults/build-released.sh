#!/bin/sh
# Builds the release that wrote each format N as target/released/tracker-N, for the upgrade tests.
set -eu
cd "$(dirname "$0")/../.."
folder=target/released

build() {
    format=$1 commit=$2
    [ -x $folder/tracker-$format ] && return
    source=$folder/source-$format
    mkdir -p $source
    git archive $commit | tar -x -C $source
    # The same target folder spares building the dependencies twice.
    cargo build --locked --bin tracker --manifest-path $source/Cargo.toml --target-dir target
    mv target/debug/tracker $folder/tracker-$format
}

build 1 af60349
build 2 7b0c245
