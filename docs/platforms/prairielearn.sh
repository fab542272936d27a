#!/bin/sh
# PrairieLearn's entry point. Put it, the Linux minegrade executable and assignment.toml in the question's tests/.
set -eu
cd /grade
mkdir -p results bin
install -m 755 tests/minegrade bin/minegrade

if [ "$(id -u)" = 0 ]; then
    for private in tests results data serverFilesCourse; do
        if [ -d $private ]; then chmod 700 $private; fi
    done
    chmod a+x . bin
    chmod -R a+rX student
    set -- --uid 65534
fi

bin/minegrade check --format prairielearn --assignment tests/assignment.toml "$@" student \
    >results/results.json || [ -s results/results.json ] ||
    echo '{"gradable": false, "format_errors": "The grader could not finish. Please tell the course staff."}' \
        >results/results.json
