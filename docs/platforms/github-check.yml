# Copy this to .github/workflows/check.yml in the starter repository, and the Linux wheel to .github/minegrade/.
name: Check minesweeper

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install minegrade
        run: pip install --no-index --find-links .github/minegrade minegrade
      - name: Check
        run: minegrade check
      - name: Write a page that steps through each failing game
        if: failure()
        run: minegrade check --format html > "$RUNNER_TEMP/feedback.html" || test $? = 1
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: feedback
          path: ${{ runner.temp }}/feedback.html
