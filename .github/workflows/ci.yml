name: CI
on: [push, pull_request]
permissions:
  contents: read
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true
env:
  # The lints and the snapshot of the public API follow the compiler's version.
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: "0"
jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        # The last three share the wheel and the page.
        stages: [tests, lint, python page fronts]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      CHROMIUM: /usr/bin/google-chrome
      FIREFOX: /usr/bin/firefox
    steps:
      - uses: actions/checkout@v4
        with:
          # The records of earlier releases are read from the history.
          fetch-depth: 0
      - uses: ./.github/actions/rust
        with:
          cache: ${{ matrix.stages }}
      - uses: actions/cache@v4
        if: matrix.stages != 'tests'
        with:
          path: |
            ~/.cache/pip
            ~/.npm
          key: packages-${{ matrix.stages }}-${{ hashFiles('pyproject.toml', 'web/package-lock.json') }}
      - run: .ci/run ${{ matrix.stages }}

  # The tests hold every recipe to its hash, so this also shows that the mazes are the same there.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: ./.github/actions/rust
        with:
          cache: other-systems
      - run: cargo test --locked --workspace --exclude hedgerow-web
      - run: pip install . --config-settings build-args="--locked --profile dev"
      - run: python -c "import hedgerow; print(hedgerow.generate(9, seed=1).solve().steps)"
      - run: hedgerow book --count 2 -o book.pdf

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      RUSTUP_TOOLCHAIN: "1.92"
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/rust
        with:
          cache: oldest-rust
      - run: cargo check --locked --workspace
