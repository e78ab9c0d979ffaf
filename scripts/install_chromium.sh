#!/usr/bin/env bash
# The workbench's tests need Chromium: the machine's own, Debian's as root, or else Playwright's.
set -euo pipefail
for name in chromium chromium-browser google-chrome; do
  if command -v "$name" > /dev/null; then exit 0; fi
done
if [ "$(id -u)" = 0 ] && command -v apt-get > /dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium > /dev/null
else
  .venv/bin/playwright install chromium
fi
