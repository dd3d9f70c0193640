name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  tests:
    name: Tests (${{ matrix.os }}, ${{ matrix.python }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py demo
      - run: python run.py nox

  checks:
    name: ${{ matrix.session }}
    runs-on: ubuntu-latest
    timeout-minutes: 40
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        session: [coverage, lint, types, workflows, e2e, package, benchmarks]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - name: Install a terminal, a Japanese font and a locale that is not UTF-8
        if: matrix.session == 'coverage' || matrix.session == 'e2e'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qqy fonts-noto-cjk locales tmux
          sudo localedef -i ja_JP -f EUC-JP ja_JP.EUC-JP
      - name: Allow the user namespaces that Codex's and Chromium's sandboxes are made of
        if: matrix.session == 'coverage' || matrix.session == 'e2e'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: python run.py nox --session "$SESSION"
        env:
          SESSION: ${{ matrix.session }}

  review:
    name: What this does to verdicts and messages
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: python run.py nox --session review -- "$BASE" >> "$GITHUB_STEP_SUMMARY"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
