# What pip cannot install: Debian's programs, Mono with Roslyn, and a Python for Windows.
set -euo pipefail

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=120 \
  chromium curl ffmpeg fonts-dejavu-core fonts-inter wine wine64

command -v micromamba || { echo "Install micromamba, which fetches Mono and the Python for Windows."; exit 1; }
micromamba create --yes --quiet --prefix "$WORK/mono" --channel conda-forge mono=6.12
micromamba create --yes --quiet --platform win-64 --prefix "$WORK/windows" --channel conda-forge python=3.11
