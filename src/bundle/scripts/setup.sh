#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}"
packages=() check_options=()
# shellcheck source=/dev/null
source source/settings.sh

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${packages[@]}"

# The grader starts copies of itself after it has given up root, so it cannot stay in source/.
install -d -m 755 bin
install -m 755 source/minegrade bin/minegrade

# Fail now rather than for every student: a folder with no program must get a result, and exit status 1.
empty=$(mktemp -d)
status=0
bin/minegrade check --format gradescope "${check_options[@]}" "$empty" >/dev/null || status=$?
rmdir "$empty"
[ "$status" = 1 ]
