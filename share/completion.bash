# shellcheck shell=bash
_ompiup() {
  local line=${COMP_LINE:0:COMP_POINT} fallback candidate
  # bash takes `:`, `=` and `@` to start a new word, and wants only that part back.
  local lead=${line##*[[:space:]]}
  lead=${lead%"$2"}
  COMPREPLY=()
  {
    read -r fallback
    while IFS=$'\t' read -r candidate _; do
      COMPREPLY+=("$(printf %q "${candidate#"$lead"}")")
    done
  } < <(ompiup complete -- "$line" 2>/dev/null)
  if [[ $fallback == files ]]; then
    compopt -o default
  fi
}
complete -F _ompiup ompiup
