#!/usr/bin/env bash
# Type-checks the macOS build from Linux. It can neither link it nor run it.
source "$(dirname "$0")/common.sh"

# The compiler and the standard library must be of one version.
from_conda_forge rust-macos rust=1.96.0 rust-std-aarch64-apple-darwin=1.96.0
PATH=$tools/rust-macos/bin:$PATH CARGO_TARGET_DIR=$CARGO_TARGET_DIR/macos \
    cargo check --locked --all-targets --target aarch64-apple-darwin
