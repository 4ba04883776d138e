# shellcheck shell=bash
# Usage: module-command.sh load|unload|show MODULE...
# The first two print the environment that results; `show` prints what their files do.
# It exits with 3 where there is no module system.

# cron, and a shell that was started by a program, have read no start-up file.
if [[ -z ${LMOD_CMD:-}${MODULES_CMD:-} ]] && ! type module modulecmd 2>/dev/null | grep -q .; then
  for file in /etc/profile.d/*{lmod,modules}*.sh /usr/share/{lmod/lmod,Modules,modules}/init/profile; do
    # shellcheck source=/dev/null
    [[ -f $file && -z ${LMOD_CMD:-}${MODULES_CMD:-} ]] && . "$file" >/dev/null 2>&1
  done
fi

if [[ -n ${LMOD_CMD:-} ]]; then
  program=("$LMOD_CMD")
elif [[ ${MODULES_CMD:-} == *.tcl ]]; then
  program=(tclsh "$MODULES_CMD")
elif [[ -n ${MODULES_CMD:-} ]] || type modulecmd >/dev/null 2>&1; then
  program=("${MODULES_CMD:-modulecmd}")
elif type module >/dev/null 2>&1; then
  program=()
else
  exit 3
fi

run_module() {
  local code
  if ((${#program[@]} == 0)); then
    module "$@"
  else
    code=$(LMOD_REDIRECT=no LMOD_PAGER=none MODULES_PAGER='' "${program[@]}" bash "$@") && eval "$code"
  fi
}

# Environment Modules 3.2, which sets neither of these variables, exits with 0 from a load that failed.
run_and_check() {
  local name before
  if [[ $1 != load || -n ${LMOD_CMD:-}${MODULES_CMD:-} ]]; then
    run_module "$@"
    return
  fi
  for name in "${@:2}"; do
    before=${LOADEDMODULES:-}
    run_module load "$name" || return
    # An alias is listed under another name, so any change counts.
    if [[ ${LOADEDMODULES:-} == "$before" && :$before: != *:"${name%/}"[:/]* ]]; then
      echo "$name is not in LOADEDMODULES after its load"
      return 1
    fi
  done
}

if [[ $1 == show ]]; then
  run_module "$@" 2>&1
  exit
fi
# What this shell has loaded may conflict, as another version of the same compiler does.
run_and_check "$@" >&2 || { [[ -n ${LOADEDMODULES:-} ]] && run_module purge >&2 && run_and_check "$@" >&2; } || exit 1
exec env -0
