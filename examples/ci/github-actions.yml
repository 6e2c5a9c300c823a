# Tests an engine in four shards, then merges their records into one report.
# Set PLUMBLINE_DEB_URL, a repository variable, to where you keep the package that `./dev package` builds.
name: Db2 for i conformance
on: [push, pull_request]

env:
  DEB_URL: ${{ vars.PLUMBLINE_DEB_URL }}
  INSTALL: apt-get update && apt-get install --yes curl && curl -fsSL -o /tmp/plumbline.deb "$DEB_URL" && apt-get install --yes /tmp/plumbline.deb

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: sh -c "$INSTALL"
      - run: >-
          plumbline run --engine mine --shard ${{ matrix.shard }}/4
          --json runs/${{ matrix.shard }}.json --junit runs/${{ matrix.shard }}.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: runs

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: sh -c "$INSTALL"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: runs
          merge-multiple: true
      - run: plumbline report runs/*.json --out report
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
