# Fuzzes briefly on each pull request, and in shards each night. Only a fault
# that is not in KNOWN fails a job. docs/ci.md says how to adapt it.
name: Fuzz

on:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  LOCKSTEP: build/bin/lockstep
  KNOWN: corpus
  PIPELINES: >-
    -p tfg-eliminate-passthrough-iter-args
    -p convert-tf-control-flow-to-scf
    -p tf-order-by-dialect
    -p tf-jitrt-detensorize-linalg

jobs:
  fuzz:
    # Debian packages MLIR 22.
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(github.event_name == 'pull_request' && '[0]' || '[0, 1, 2, 3]') }}
    steps:
      - uses: actions/checkout@v4
      - run: ./run build
      - uses: actions/cache/restore@v4
        with:
          path: out/corpus
          key: lockstep-corpus-${{ github.run_id }}
          restore-keys: lockstep-corpus-
      - name: Fuzz
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          DURATION: ${{ github.event_name == 'pull_request' && 120 || 3600 }}
        run: |
          read -ra pipelines <<<"$PIPELINES"
          "$LOCKSTEP" fuzz "${pipelines[@]}" --time "$DURATION" --shard "$SHARD" \
            --out out --known "$KNOWN" \
            --junit out/junit.xml --summary "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: out

  merge:
    needs: fuzz
    if: ${{ !cancelled() && github.event_name != 'pull_request' }}
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: ./run build
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Merge
        run: |
          "$LOCKSTEP" merge out shards/* --known "$KNOWN" \
            --junit out/junit.xml --summary "$GITHUB_STEP_SUMMARY"
      - name: Report
        if: ${{ !cancelled() }}
        run: '"$LOCKSTEP" report out'
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: out/corpus
          key: lockstep-corpus-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: campaign
          path: out
