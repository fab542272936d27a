#!/usr/bin/env bash
# Tries `cargo install` on the last commit: from a git URL, and from the crate that `cargo package` builds.
source "$(dirname "$0")/common.sh"

# Cargo keeps its clone of a git source in its home, so it gets a home that can be deleted.
# The path is always the same, since dependencies are rebuilt when it changes.
real_home=${CARGO_HOME:-$HOME/.cargo}
export CARGO_HOME=$CARGO_TARGET_DIR/install-home
rm -rf "$CARGO_HOME"
mkdir -p "$CARGO_HOME" "$work/sources"
for shared in registry config config.toml; do
    if [ -e "$real_home/$shared" ]; then ln -s "$real_home/$shared" "$CARGO_HOME/"; fi
done

git clone --quiet . "$work/sources/clone"
cargo install --locked --root "$work/from-git" --git "file://$work/sources/clone" minegrade

rm -f "$CARGO_TARGET_DIR"/package/minegrade-*.crate
cargo package --locked --no-verify --manifest-path "$work/sources/clone/Cargo.toml"
tar -xzf "$CARGO_TARGET_DIR"/package/minegrade-*.crate -C "$work/sources"
rm -rf "$work/sources/clone" "$CARGO_HOME/git"
# A crate's files have a fixed date, so Cargo would take an earlier build of it for this one.
find "$work/sources" -type f -exec touch {} +
cargo install --locked --root "$work/from-crate" --path "$work"/sources/minegrade-*

rm -rf "$work/sources" "$CARGO_HOME"
try_binaries "$work/from-git/bin"
try_binaries "$work/from-crate/bin"
