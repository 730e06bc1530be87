# A tag such as v0.1.0 builds the installers and drafts a release. Run by hand, it only builds them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    # The package needs the C library that it was built on, or a newer one.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build the package
        run: |
          package=$(scripts/package)
          mkdir dist
          cp "$package" dist/
          tar -czf dist/prumo-cli-x86_64-unknown-linux-gnu.tar.gz LICENSE -C target/release prumo
      - name: Install it, and check a sample
        run: |
          sudo apt-get install -y ./dist/*.deb
          cd "$RUNNER_TEMP"
          prumo new game.prumo --from starter
          prumo check game.prumo
          prumo-desktop --version
      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: test "$(prumo --version)" = "prumo ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/*
          if-no-files-found: error

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc, bundle: nsis, installer: exe, ending: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin, bundle: dmg, installer: dmg, ending: '' }
          - { os: macos-latest, target: x86_64-apple-darwin, bundle: dmg, installer: dmg, ending: '' }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      BUNDLE: ${{ matrix.bundle }}
      INSTALLER: ${{ matrix.installer }}
      ENDING: ${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          rustup default stable
      - name: Build the command line, which the installer carries too
        run: |
          cargo build --release --locked --package prumo-cli --target "$TARGET"
          mkdir -p target/sidecar dist
          cp "target/$TARGET/release/prumo$ENDING" "target/sidecar/prumo-$TARGET$ENDING"
          tar -czf "dist/prumo-cli-$TARGET.tar.gz" LICENSE -C "target/$TARGET/release" "prumo$ENDING"
      - name: Check a sample
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          "target/$TARGET/release/prumo" new game.prumo --from starter
          "target/$TARGET/release/prumo" check game.prumo
      - name: Build the installer
        run: |
          npm ci
          npm run build
          npx --yes @tauri-apps/cli@2.13 build --config packaging/bundle.json --target "$TARGET" --bundles "$BUNDLE" -- --locked
          cp "target/$TARGET/release/bundle/$BUNDLE"/*."$INSTALLER" dist/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes -- *
