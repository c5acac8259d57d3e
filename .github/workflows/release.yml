# Builds the command, the wheels, the npm package and the page for a tag, and attaches them to a draft release.
# It publishes to no registry. It has not yet run.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: "0"
defaults:
  run:
    shell: bash
jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  native:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        # The command needs the C library of the system that built it, or a later one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: ./.github/actions/rust
        with:
          cache: release-${{ matrix.os }}
      - run: cargo install --locked --path crates/cli --root target/hedgerow
      - name: Try the command, and pack it with its licences
        run: |
          cd target/hedgerow/bin
          ./hedgerow generate 9 --seed 1 --solve
          cp ../../../{LICENSE-APACHE,LICENSE-MIT,NOTICES,README.md} .
          mkdir ../../../dist
          tar -czf "../../../dist/hedgerow-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH.tar.gz" *
      - run: pip install "maturin>=1.9.4,<2" && maturin build --locked --out dist
      - name: Try the wheel
        run: pip install dist/*.whl && cd dist && python -c "import hedgerow; print(hedgerow.generate(9, seed=1).solve())"
        env:
          PYTHONUTF8: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist

  web:
    needs: version
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: ./.github/actions/rust
        with:
          cache: release-web
      - run: mkdir dist && npm pack ./web/package --pack-destination dist
      - run: tar -czf "dist/hedgerow-$GITHUB_REF_NAME-page.tar.gz" -C web site
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  draft:
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
