# shellcheck shell=sh
# Usage: node-probe.sh FILE...
# Runs on each node. Every line starts with the host's name, since the nodes' lines are mixed.
host=$(uname -n)
echo "@@ $host node ${SLURMD_NODENAME:-}"
# shellcheck disable=SC3045
echo "@@ $host memlock $(ulimit -l)"
for file; do
  if sum=$(cksum <"$file") 2>/dev/null; then
    echo "@@ $host file $file $sum"
  fi
done
exit 0
