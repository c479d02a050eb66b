name: checks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: python:${{ matrix.python }}
    strategy:
      matrix:
        python: ["3.11", "3.14"]
    env:
      # Other people's games cannot be distributed, so the tests that read them are skipped here.
      WITHOUT_SHARED: "1"
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
