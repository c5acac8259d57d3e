name: Rust
description: Installs the toolchain in RUSTUP_TOOLCHAIN, and keeps the compiled dependencies from run to run
inputs:
  cache:
    description: Jobs that compile different things need different names
    required: true
runs:
  using: composite
  steps:
    - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      shell: bash
    # No older cache is restored, since Cargo never removes what it no longer needs.
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cargo/registry
          target
        key: ${{ inputs.cache }}-${{ runner.os }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.*', 'crates/*/Cargo.toml', 'bench/Cargo.lock', 'web/bindgen/Cargo.lock', '.ci/run') }}
