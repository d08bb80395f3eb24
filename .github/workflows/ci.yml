name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs its servers and its browser with Debian's apt, as root.
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # One test reads the compose file. It needs the program, and no engine.
      - name: Install Docker Compose
        run: |
          curl --fail --silent --show-error --location --output /usr/local/bin/docker-compose \
            https://github.com/docker/compose/releases/download/v2.39.4/docker-compose-linux-x86_64
          chmod +x /usr/local/bin/docker-compose
      - run: .ci/run
