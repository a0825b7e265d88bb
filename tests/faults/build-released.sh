#!/bin/sh
# Builds the release that wrote format 1 as target/released/tracker-1, for the upgrade tests.
set -eu
cd "$(dirname "$0")/../.."
commit=af60349
folder=target/released
[ -x $folder/tracker-1 ] && exit
mkdir -p $folder/source
git archive $commit | tar -x -C $folder/source
# The same target folder spares building the dependencies twice.
cargo build --locked --bin tracker --manifest-path $folder/source/Cargo.toml --target-dir target
mv target/debug/tracker $folder/tracker-1
