# shellcheck shell=sh
# Usage: [LINKED=FILES] node-probe.sh FILE...
# Runs on each node. Every line starts with the host's name, since the nodes' lines are mixed.
# LINKED lists programs and plug-ins, one on each line, whose libraries the node is to have.
host=$(uname -n)
echo "@@ $host node ${SLURMD_NODENAME:-}"
# shellcheck disable=SC3045
echo "@@ $host memlock $(ulimit -l)"

# It takes the place of `cat`, so that a node with many ports starts few programs.
show() {
  line=
  read -r line <"$1"
  printf '|%s' "$line"
} 2>/dev/null
for port in /sys/class/infiniband/*/ports/*; do
  [ -d "$port" ] || continue
  device=${port%/ports/*}
  driver=software
  if [ -e "$device/device" ] && [ ! -e "$device/parent" ]; then
    driver=$(readlink "$device/device/driver")
  fi
  details=$(show "$port/link_layer" && show "$device/node_type" && show "$port/state")
  echo "@@ $host port ${device##*/}|${port##*/}|${driver##*/}$details"
done
for device in /sys/class/cxi/*; do
  [ -e "$device" ] && echo "@@ $host port ${device##*/}|1|cxi|Slingshot||4: present"
done

for file; do
  if sum=$(cksum <"$file") 2>/dev/null; then
    echo "@@ $host file $file $sum"
  fi
done
if [ -n "${LINKED:-}" ]; then
  set -f
  IFS='
'
  # shellcheck disable=SC2086
  ldd $LINKED 2>/dev/null | sed -n "s/^[[:space:]]*\([^ ]*\) => not found/@@ $host lacks \1/p"
fi
echo "@@ $host end "
