name: Desktop bundles

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on no older a system than the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the libraries that Qt needs, and a screen
        if: runner.os == 'Linux'
        run: |
          read -ra qt < <(python -c "from curator_app.ui.requirements import DEBIAN_PACKAGES; print(DEBIAN_PACKAGES)")
          sudo apt-get update
          sudo apt-get install --yes "${qt[@]}" xvfb xauth openbox xdotool imagemagick
      - name: Build the bundle and try its commands
        run: python packaging/build_bundle.py
      - name: Open the example, decide, export and reopen
        if: runner.os == 'Linux'
        run: packaging/walk_bundle.sh dist/go-curator-*/ build/walk
      - uses: actions/upload-artifact@v4
        with:
          name: go-curator-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          compression-level: 0
          if-no-files-found: error
